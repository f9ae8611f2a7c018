-- cf.compared_lists, which a rerun judges again. One row per contender, user and rank.
-- reads: all_given_lists
SELECT
    contender,
    user_id,
    rank,
    item_id
FROM all_given_lists
ORDER BY contender, user_id, rank;
