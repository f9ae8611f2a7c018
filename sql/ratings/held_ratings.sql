-- The held-out ratings, with their user's fold in the first deal. One row per user and item.
SELECT
    held_out.user_index,
    ranked_items.item,
    truths.rating,
    folds.fold
FROM held_out
INNER JOIN truths
    ON held_out.user_index = truths.user_index AND held_out.item_key = truths.item_key
INNER JOIN ranked_items ON held_out.item_key = ranked_items.item_key
INNER JOIN folds ON held_out.user_index = folds.user_index AND folds.deal = 0
WHERE truths.rating IS NOT NULL;
