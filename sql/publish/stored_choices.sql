-- cf.choices, the compact table behind cf.interactions. One row per user and item.
-- reads: interactions, test_pairs
SELECT
    interactions.* EXCLUDE (last_position),
    test_pairs.user_index IS NOT NULL AS held_out
FROM interactions
LEFT JOIN test_pairs ON interactions.user_index = test_pairs.user_index AND interactions.item_key = test_pairs.item_key;
