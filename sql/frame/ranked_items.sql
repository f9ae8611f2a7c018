-- Every item that can be recommended, with its index (`item`), which breaks all ties. One row per item.
-- The index goes by popularity in the rows being fitted, then by id; or by $catalogue_order.
-- with: frame/tastes
WITH chosen AS (
    SELECT
        item_key,
        count(*) AS popularity
    FROM tastes
    WHERE strength > 0
    GROUP BY item_key
),

indexed AS (
    SELECT
        candidate_items.item_key,
        candidate_items.category,
        coalesce(chosen.popularity, 0)::INTEGER AS popularity,
        row_number() OVER (
            ORDER BY
                if($catalogue_order, candidate_items.catalogue_place, NULL) ASC NULLS LAST,
                chosen.popularity DESC NULLS LAST,
                candidate_items.item_key ASC
        )::INTEGER - 1 AS item
    FROM candidate_items
    LEFT JOIN chosen ON candidate_items.item_key = chosen.item_key
)

SELECT
    *,
    row_number() OVER (ORDER BY popularity DESC, item ASC)::INTEGER - 1 AS popular_place
FROM indexed
ORDER BY item;
