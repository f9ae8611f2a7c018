-- Step 3. Each entity's nearest: by similarity, and among equals by the lower index. One row per entity and rank.
-- The key is ORDER BY points DESC, neighbour ASC in one number (sql/functions.sql), which DuckDB ranks faster.
-- reads: similarity
-- supplies: nearest_items, stored_item_neighbours
WITH keyed AS (
    SELECT
        entity,
        common::INTEGER AS common,
        pair_key(points, neighbour, if($packed, common::INTEGER, 0), $step) AS key
    FROM similarity
    WHERE neighbour != entity OR $keeps_self
),

ranked AS (
    SELECT
        *,
        row_number() OVER (PARTITION BY entity ORDER BY key DESC) AS rank
    FROM keyed
    QUALIFY rank <= $kept
)

SELECT
    entity,
    rank::SMALLINT AS rank,
    pair_neighbour(key, $step) AS neighbour,
    pair_points(key) AS points,
    if($packed, key % $step, common)::INTEGER AS common
FROM ranked;
