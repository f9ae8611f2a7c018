-- The pairs that first appear in the test file or from the date cut on. One row per user and item.
SELECT
    interactions.user_index,
    interactions.item_key
FROM interactions
ANTI JOIN known ON interactions.user_index = known.user_index AND interactions.item_key = known.item_key;
