-- Whether the ids that are in the database already are text.
-- Grain: one row.
SELECT
    typeof(any_value(user_id)) = 'VARCHAR' AS user,
    typeof(any_value(item_id)) = 'VARCHAR' AS item
FROM prior_interactions
WHERE FALSE
