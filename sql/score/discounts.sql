-- What every vote for an item is multiplied by: popularity^-δ. One row per item.
-- reads: ranked_items
SELECT
    item,
    pow(popularity, -$delta) * $scale AS discount
FROM ranked_items;
