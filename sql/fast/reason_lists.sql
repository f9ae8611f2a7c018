-- The reasons of each list, as parallel lists. One row per asker who has any.
-- reads: reasons
SELECT
    user_index,
    list(item) AS items,
    list(because) AS because
FROM reasons
GROUP BY user_index;
