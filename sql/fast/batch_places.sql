-- The scored places of the lists whose profiles are $first to $last. One row per user and item.
-- reads: lists
-- supplies: places
SELECT
    user_index,
    unnest(items[:scored]) AS item
FROM lists
WHERE profile BETWEEN $first AND $last;
