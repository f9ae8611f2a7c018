-- Step 3. Each entity's nearest: by similarity, and among equals by the lower index. One row per entity and rank.
-- The key is ORDER BY points DESC, neighbour ASC in one number (sql/functions.sql), which DuckDB ranks faster.
-- reads: similarity
-- supplies: nearest_items, stored_item_neighbours
WITH keyed AS (
    SELECT
        entity,
        if($keeps_common, common, 0)::INTEGER AS shared,
        pair_key(points, neighbour, if($packed, shared, 0), $step) AS key
    FROM similarity
    WHERE neighbour != entity OR $keeps_self
),

best AS (
    SELECT
        entity,
        max(key, $kept) AS keys,
        if($packed, NULL, arg_max(shared, key, $kept)) AS commons
    FROM keyed
    GROUP BY entity
),

ranked AS (
    SELECT
        entity,
        generate_subscripts(keys, 1)::SMALLINT AS rank,
        unnest(keys) AS key,
        unnest(commons) AS common
    FROM best
)

SELECT
    entity,
    rank,
    pair_neighbour(key, $step) AS neighbour,
    pair_points(key) AS points,
    if($packed, key % $step, common)::INTEGER AS common
FROM ranked;
