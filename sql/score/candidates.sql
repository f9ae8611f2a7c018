-- The scored items, each with a key that orders them: by points, then by the lower index.
-- One row per profile and item. $span is a power of two above every index.
SELECT
    profile,
    item,
    points::BIGINT * $span + ($span - 1 - item) AS key
FROM scores;
