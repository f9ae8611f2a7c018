-- Every item that can be recommended, with its index (`item`), which breaks all ties. One row per item.
-- The index goes by popularity in the fitted rows, then by id; or by $catalogue_order.
-- In a backtest, an item that is neither known by then nor in the catalogue does not exist yet.
-- reads: tastes, items
WITH chosen AS (
    SELECT
        item_key,
        count(*) FILTER (WHERE strength > 0) AS popularity
    FROM tastes
    GROUP BY item_key
)

SELECT
    row_number() OVER (
        ORDER BY
            if($catalogue_order, items.catalogue_place, NULL) ASC NULLS LAST,
            coalesce(chosen.popularity, 0) DESC,
            items.item_key ASC
    )::INTEGER - 1 AS item,
    items.item_key,
    items.category,
    coalesce(chosen.popularity, 0)::INTEGER AS popularity
FROM items
LEFT JOIN chosen ON items.item_key = chosen.item_key
WHERE NOT $is_backtest OR chosen.item_key IS NOT NULL OR items.catalogue_place IS NOT NULL
ORDER BY item;
