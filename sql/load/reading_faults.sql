-- How each way of reading a column fares: the texts that it fails on, a digest of its results, and a
-- text that another way reads differently.
-- Grain: a way, counted from 1. Reads `readings`, which is `time_readings` or `rating_readings`.
SELECT
    ways.way,
    count(*) - count(ways.value) AS failures,
    sum(hash(hash(readings.text, ways.value))) AS digest,
    min({
        'readable': list_count(readings.readings) > 0, 'part': readings.part, 'text': readings.text
    }) FILTER (WHERE ways.value IS NULL) AS failure,
    min({ 'part': readings.part, 'text': readings.text }) FILTER (
        WHERE list_min(readings.readings) <> list_max(readings.readings)
    ) AS doubt
FROM readings, unnest(readings.readings) WITH ORDINALITY AS ways (value, way)
GROUP BY ways.way
