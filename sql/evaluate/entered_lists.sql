-- The lists of one compared model for the panel, with the columns of `measured_lists`. One row per user.
-- A user that the model lacks has an empty list, and so only misses.
-- reads: all_given_lists, evaluated, ranked_items
-- supplies: all_lists
WITH listed AS (
    SELECT
        all_given_lists.user_index,
        list(ranked_items.item ORDER BY all_given_lists.rank) AS items
    FROM all_given_lists
    LEFT JOIN ranked_items ON all_given_lists.item_key = ranked_items.item_key
    WHERE all_given_lists.contender = $contender
    GROUP BY all_given_lists.user_index
)

SELECT
    $settings[1] AS setting,
    evaluated.user_index,
    evaluated.user_index AS last_twin,
    evaluated.profile,
    evaluated.round,
    1 AS users,
    coalesce(len(listed.items), 0) AS scored,
    coalesce(listed.items, []) AS items,
    listed.items IS NOT NULL AS has_neighbour
FROM evaluated
LEFT JOIN listed ON evaluated.user_index = listed.user_index;
