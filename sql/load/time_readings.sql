-- Each time that staging left unread, read day first, month first and year first.
-- Grain: a distinct text. `readings` holds the three results, NULL where that order cannot read it.
-- with: load/missing_words
WITH texts AS (
    SELECT
        time_text AS text,
        min(part) AS part
    FROM staged_rows
    WHERE reason = 0 AND lower(time_text) NOT IN (SELECT missing_words.word FROM missing_words)
    GROUP BY time_text
)

SELECT text, part, [x, x, x] AS readings FROM (SELECT *, to_timestamp(try_cast(text AS DOUBLE))::TIMESTAMP AS x FROM texts)
