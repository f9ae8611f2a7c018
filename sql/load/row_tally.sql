-- How many rows each input has for each reason, with a digest of them that ignores their order.
-- A whole number counts the same whether its column was staged as numbers or as text.
-- Grain: an input and a reason.
WITH hashed AS (
    SELECT
        part,
        reason,
        time,
        rating,
        weight,
        CASE
            WHEN typeof(COLUMNS('(.+)_id')) = 'BIGINT' THEN hash(COLUMNS('(.+)_id'))
            WHEN try_cast(COLUMNS('(.+)_id') AS BIGINT)::VARCHAR = COLUMNS('(.+)_id')::VARCHAR
                THEN hash(try_cast(COLUMNS('(.+)_id') AS BIGINT))
            ELSE hash(COLUMNS('(.+)_id'))
        END AS "\1_hash"  -- noqa: RF05
    FROM settled_rows
)

SELECT
    part,
    reason,
    count(*) AS rows,
    sum(hash(hash(user_hash, item_hash, time, rating, weight))) AS digest
FROM hashed
GROUP BY part, reason
ORDER BY part, reason
