-- Each of the panel's users with each list and how it did. One row per setting and user.
-- reads: evaluated, all_lists, all_outcomes
SELECT
    all_lists.setting,
    evaluated.user_index,
    evaluated.profile,
    evaluated.relevant,
    all_lists.has_neighbour,
    all_lists.scored,
    len(all_lists.items)::INTEGER AS length,
    coalesce(all_outcomes.hits, 0) AS hits,
    coalesce(all_outcomes.recall, 0) AS recall,
    coalesce(all_outcomes.ndcg, 0) AS ndcg,
    if($has_value, coalesce(all_outcomes.value, 0), NULL) AS value
FROM evaluated
INNER JOIN all_lists
    ON
        evaluated.profile = all_lists.profile
        AND evaluated.round = all_lists.round
        AND evaluated.user_index BETWEEN all_lists.user_index AND all_lists.last_twin
LEFT JOIN all_outcomes ON all_lists.setting = all_outcomes.setting AND evaluated.user_index = all_outcomes.user_index
WHERE list_contains($settings, all_lists.setting);
