-- How each way of reading a column fares: the texts that it fails on, a digest of its results, and a
-- text that another way reads differently.
-- Grain: a way, counted from 1. Reads `readings`, which is `time_readings` or `rating_readings`.
WITH ways AS (
    SELECT
        part,
        text,
        list_count(readings) > 0 AS readable,
        list_min(readings) <> list_max(readings) AS doubtful,
        unnest(readings) AS value,
        unnest(range(1, len(readings) + 1)) AS way
    FROM readings
)

SELECT
    way,
    count(*) - count(value) AS failures,
    sum(hash(hash(text, value))) AS digest,
    min({ 'readable': readable, 'part': part, 'text': text }) FILTER (WHERE value IS NULL) AS failure,
    min({ 'part': part, 'text': text }) FILTER (WHERE doubtful) AS doubt
FROM ways
GROUP BY way
