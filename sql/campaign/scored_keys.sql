-- Every scored item, with its place in the order of `ranks`. One row per user and item.
-- reads: final_scores
-- supplies: tried_keys
SELECT
    user_index,
    item,
    list_key(tier, points, item, $span) AS key
FROM final_scores;
