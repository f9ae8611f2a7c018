-- One row: the size of the split.
SELECT
    (SELECT count(*) FROM training) AS training_rows,
    count(*) AS held_out_rows,
    count(DISTINCT user_index) AS evaluated_users,
    count(DISTINCT user_index) FILTER (WHERE user_index NOT IN (SELECT training.user_index FROM training))
        AS cold_users
FROM held_out;
