-- The held-out ratings, with their user's fold in the first deal. One row per user and item.
SELECT
    held_out.user_index,
    ranked_items.item,
    interactions.rating,
    folds.fold
FROM held_out
INNER JOIN interactions
    ON held_out.user_index = interactions.user_index AND held_out.item_key = interactions.item_key
INNER JOIN ranked_items ON held_out.item_key = ranked_items.item_key
INNER JOIN folds ON held_out.user_index = folds.user_index AND folds.deal = 0
WHERE interactions.rating IS NOT NULL;
