-- Each rating that staging left unread, read with a decimal point and with a decimal comma.
-- Grain: a distinct text. `readings` holds the two results, NULL where that mark cannot read it.
-- `1.234` has a decimal point unless something points to commas.
-- Parameters: $comma_likely (the file has semicolons, or the user says so).
-- with: load/missing_words
WITH texts AS (
    SELECT
        rating_text AS text,
        min(part) AS part,
        replace(regexp_replace(rating_text, '[''’\pZ]', '', 'g'), '−', '-') AS digits
    FROM staged_rows
    WHERE reason = 0 AND lower(rating_text) NOT IN (SELECT missing_words.word FROM missing_words)
    GROUP BY rating_text
),

pointed AS (
    SELECT count(*) AS ratings FROM staged_rows
    WHERE rating % 1 <> 0
),

evidence AS (
    SELECT
        bool_or(contains(text, ','))
        OR ($comma_likely AND (SELECT pointed.ratings = 0 FROM pointed)) AS commas
    FROM texts
)

SELECT
    text,
    part,
    [
        CASE
            WHEN regexp_full_match(digits, '[+-]?([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d*)?([eE][+-]?\d\d?)?')
                THEN try_cast(replace(digits, ',', '') AS DOUBLE)
        END,
        CASE
            WHEN
                (SELECT evidence.commas FROM evidence)
                AND regexp_full_match(digits, '[+-]?([1-9]\d{0,2}(\.\d{3})+|\d*)(,\d*)?([eE][+-]?\d\d?)?')
                THEN try_cast(replace(replace(digits, '.', ''), ',', '.') AS DOUBLE)
        END
    ] AS readings
FROM texts
