-- What every vote for an item is multiplied by: popularity^-δ. One row per item.
-- Compared ratings can offer an item that nobody liked.
-- reads: ranked_items
SELECT
    item,
    pow(greatest(1, popularity), -$delta) * $scale AS discount
FROM ranked_items;
