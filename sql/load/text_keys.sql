-- Gives ids dense keys from 0: in numeric order if all are whole numbers, else in text order.
-- `17850.0` is the id 17850, unless the column has ids such as `1.5` or is text by its type.
-- Grain: a row of `spellings`; `is_first` marks one for each id, and `number` is the id as a BIGINT if
-- that loses nothing. Parameters: $exact (a source types the column as text).
WITH fractions AS (
    SELECT count(*) > 0 OR $exact AS are_meant
    FROM spellings
    WHERE
        (contains(written, '.') OR contains(written, ','))
        AND regexp_full_match(written, '-?\d+[.,]\d+')
        AND (is_earlier OR NOT regexp_full_match(written, '(0|-?[1-9]\d*)[.,]00?'))
),

ids AS (
    SELECT
        spellings.written,
        CASE
            WHEN fractions.are_meant OR NOT suffix(spellings.written, '0')
                THEN spellings.written
            ELSE regexp_replace(spellings.written, '^(0|-?[1-9]\d*)[.,]00?$', '\1')
        END AS id,
        CASE WHEN try_cast(id AS BIGINT)::VARCHAR = id THEN try_cast(id AS BIGINT) END AS number
    FROM spellings, fractions
),

kind AS (
    SELECT count(*) = 0 AS is_numeric
    FROM ids
    WHERE number IS NULL AND NOT regexp_full_match(id, '-?\d+')
),

ranked AS (
    SELECT
        ids.*,
        CASE WHEN kind.is_numeric THEN ids.id::BIGNUM END AS magnitude
    FROM ids, kind
)

SELECT
    written,
    id,
    number,
    (dense_rank() OVER (ORDER BY magnitude, id) - 1)::INTEGER AS key,
    row_number() OVER (ORDER BY magnitude, id) = rank() OVER (ORDER BY magnitude, id) AS is_first
FROM ranked
