-- The scored items, with their source. One row per item.
SELECT
    item,
    points AS score,
    'neighbours' AS source
FROM scores;
