-- The pairs that first appear among the later events, which cf.interactions marks as test. One row per user and item.
-- reads: later_choices
-- supplies: all_new_pairs
SELECT
    user_index,
    item_key
FROM later_choices
WHERE NOT is_repeat;
