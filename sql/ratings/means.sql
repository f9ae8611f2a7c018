-- The mean rating of each user, of each item, and of all (side 'all'), with biases of 0 to start from.
-- One row per side and entity.
-- reads: rated
-- supplies: earlier_biases
SELECT
    CASE WHEN user_index IS NOT NULL THEN 'user' WHEN item IS NOT NULL THEN 'item' ELSE 'all' END AS side,
    coalesce(user_index, item) AS entity,
    exact_avg(rating) AS mean,
    0::DOUBLE AS bias
FROM rated
GROUP BY GROUPING SETS ((user_index), (item), ());
