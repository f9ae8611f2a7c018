-- With --repeats, a list starts with the user's own items, by their aged orders. One row per user and item.
-- reads: own_history
-- supplies: own_scores
SELECT
    user_index,
    item,
    greatest(1, ceil(habit::DOUBLE * $own_unit)) AS points
FROM own_history
WHERE $repeats AND strength > 0;
