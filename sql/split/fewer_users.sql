-- The `held_out` rows of a seeded share of the users, such that about $most rows are left. One row per pair.
WITH total AS (
    SELECT count(*) AS all_rows FROM held_out
)

SELECT held_out.*
FROM held_out
CROSS JOIN total
INNER JOIN users ON held_out.user_index = users.user_index
WHERE
    md5_number_lower(concat_ws(chr(31), $seed, users.user_id)) / pow(2, 64)
    < $most / total.all_rows;
