-- The pairs that the stored evaluation held out, under the indexes that they have now. One row per pair.
-- reads: users, items
-- supplies: test_pairs
SELECT
    users.user_index,
    items.item_key
FROM target.cf.interactions AS stored
INNER JOIN users ON stored.user_id::VARCHAR = users.user_id::VARCHAR
INNER JOIN items ON stored.item_id::VARCHAR = items.item_id::VARCHAR
WHERE stored.split = 'test';
