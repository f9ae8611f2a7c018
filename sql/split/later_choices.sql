-- What users went on to choose, and whether they had it already. One row per user and item.
-- reads: later_interactions, interactions
SELECT
    later_interactions.user_index,
    later_interactions.item_key,
    later_interactions.first_time,
    later_interactions.rating,
    later_interactions.value,
    interactions.user_index IS NOT NULL AS is_repeat
FROM later_interactions
LEFT JOIN interactions
    ON later_interactions.user_index = interactions.user_index AND later_interactions.item_key = interactions.item_key
WHERE NOT later_interactions.rejected;
