-- The pairs that the stored evaluation held out, under the indexes of the updated log. One row per pair.
SELECT
    users.user_index,
    items.item_key
FROM earlier_interactions
INNER JOIN users ON earlier_interactions.user_id::VARCHAR = users.user_id::VARCHAR
INNER JOIN items ON earlier_interactions.item_id::VARCHAR = items.item_id::VARCHAR
WHERE earlier_interactions.split = 'test';
