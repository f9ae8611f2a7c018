-- The five nearest neighbours of six well-known items. One row per item and neighbour.
-- A pair that fewer than three users chose is left out, since it could give away a person's history.
WITH known AS (
    SELECT *
    FROM cf.ranked_items
    ORDER BY popularity DESC, item ASC
    LIMIT 100
),

pairs AS (
    SELECT
        dense_rank() OVER (ORDER BY known.popularity DESC, known.item ASC) AS place,
        coalesce(near.name, near.item_id::VARCHAR) AS item,
        near.name IS NOT NULL AS is_named,
        known.popularity,
        near.rank,
        coalesce(near.neighbour_name, near.neighbour_id::VARCHAR) AS neighbour,
        near.similarity,
        near.common,
        near.common / known.popularity AS also_chose
    FROM known
    INNER JOIN cf.item_neighbours AS near ON known.item_id = near.item_id
    WHERE near.common >= 3
)

SELECT *
FROM pairs
WHERE place <= 6
QUALIFY row_number() OVER (PARTITION BY place ORDER BY rank) <= 5
ORDER BY place, rank;
