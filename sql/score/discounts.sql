-- What every vote for an item is multiplied by: popularity^-$delta * $scale. One row per item.
SELECT
    item,
    pow(popularity, -$delta) * $scale AS discount
FROM ranked_items;
