-- The types of the ids that are in the database already.
-- Grain: one row.
SELECT
    typeof((SELECT prior_interactions.user_id FROM prior_interactions WHERE FALSE)) AS "user",
    typeof((SELECT prior_items.item_id FROM prior_items WHERE FALSE)) AS item
