-- `top_k` and `top_rules` from one pass over the pairs, where both count users. One row per item and rank, with the
-- neighbour and the rule of that rank side by side.
-- reads: similarity
-- supplies: neighbours_and_rules
WITH keyed AS (
    SELECT
        entity,
        common::INTEGER AS common,
        pair_key(points, neighbour, if($packed, common::INTEGER, 0), $step) AS key,
        pair_key(common::BIGINT, neighbour, 0, 1) AS rule_key
    FROM similarity
    WHERE neighbour != entity
),

best AS (
    SELECT
        entity,
        max(key, $kept) AS keys,
        if($packed, NULL, arg_max(common, key, $kept)) AS commons,
        max(rule_key, $rules_kept) AS rule_keys
    FROM keyed
    GROUP BY entity
),

ranked AS (
    SELECT
        entity,
        generate_subscripts(keys, 1)::SMALLINT AS rank,
        unnest(keys) AS key,
        unnest(commons) AS common,
        unnest(rule_keys) AS rule_key
    FROM best
)

SELECT
    entity,
    rank,
    pair_neighbour(key, $step) AS neighbour,
    pair_points(key) AS points,
    if($packed, key % $step, common)::INTEGER AS common,
    pair_neighbour(rule_key, 1) AS consequent,
    pair_points(rule_key) AS rule_common
FROM ranked;
