-- The three nearest neighbours of six well-known items. One row per item and neighbour.
-- A pair that fewer than three users chose is left out, since it could give away a person's history.
WITH known AS (
    SELECT
        item,
        item_id,
        name,
        category,
        popularity
    FROM cf.ranked_items
    ORDER BY popularity DESC, item ASC
    LIMIT 100
),

near_known AS (
    SELECT
        dense_rank() OVER (ORDER BY known.popularity DESC, known.item ASC) AS place,
        known.item_id,
        known.name,
        known.category,
        known.popularity,
        near.rank,
        near.neighbour_id AS offer_id,
        near.neighbour_name AS offer_name,
        other.category AS offer_category,
        near.common,
        near.common / known.popularity AS also_chose
    FROM known
    INNER JOIN cf.item_neighbours AS near ON known.item_id = near.item_id
    INNER JOIN cf.ranked_items AS other ON near.neighbour_id = other.item_id
    WHERE near.common >= 3
)

SELECT *
FROM near_known
WHERE place <= 6
QUALIFY row_number() OVER (PARTITION BY place ORDER BY rank) <= 3
ORDER BY place, rank;
