-- What staging could not read in the rows that it kept.
-- Grain: one row.
-- with: load/missing_words
WITH unread AS (
    SELECT *
    FROM staged_rows
    WHERE reason = 0 AND coalesce(time_text, rating_text, quantity_text, event_text) IS NOT NULL
)

SELECT
    count(time_text) AS times,
    count(rating_text) AS ratings,
    min({ 'part': part, 'text': quantity_text }) FILTER (
        WHERE lower(quantity_text) NOT IN (SELECT missing_words.word FROM missing_words)
    ) AS quantity,
    list_sort(list(DISTINCT event_text) FILTER (WHERE event_text IS NOT NULL)) AS events,
    min(part) FILTER (WHERE event_text IS NOT NULL) AS event_part
FROM unread
