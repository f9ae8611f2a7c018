-- The items that most users have chosen. One row per item.
-- title: all-time bestsellers
-- reads: ranked_items
-- supplies: baseline
SELECT
    item,
    popularity AS score
FROM ranked_items;
