-- The later choices that lists must find: the new ones, or with $repeats all. One row per user and item.
-- reads: later_choices
SELECT *
FROM later_choices
WHERE $repeats OR NOT is_repeat;
