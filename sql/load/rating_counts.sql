-- How often each rating was given, and the last input that has it. One row per rating.
-- reads: events
SELECT
    rating,
    count(*) AS rows,
    max(part) AS part
FROM events
WHERE rating IS NOT NULL
GROUP BY rating
