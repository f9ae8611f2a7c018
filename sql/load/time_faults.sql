-- How each order of day, month and year fares: the texts that it fails on, a checksum of its results, and a text
-- that another order reads differently. One row per order, counted from 1.
-- reads: time_readings
WITH ways AS (
    SELECT
        part,
        text,
        list_count(readings) > 0 AS readable,
        list_min(readings) <> list_max(readings) AS doubtful,
        unnest(readings) AS value,
        unnest([1, 2, 3]) AS way
    FROM time_readings
)

SELECT
    way,
    count(*) - count(value) AS failures,
    sum(hash(hash(text, value))) AS checksum,
    min({ 'readable': readable, 'part': part, 'text': text }) FILTER (WHERE value IS NULL) AS failure,
    min({ 'part': part, 'text': text }) FILTER (WHERE doubtful) AS doubt
FROM ways
GROUP BY way
