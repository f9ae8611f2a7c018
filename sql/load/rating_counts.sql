-- How often each rating was given, and the first and last input that have it. One row per rating.
-- reads: events
SELECT
    rating,
    count(*) AS rows,
    min(part) AS first_part,
    max(part) AS part
FROM events
WHERE rating IS NOT NULL
GROUP BY rating
