-- A random number below 2^52 for each row of `splittable`.
-- It depends on $seed and the row's own ids alone, so neither row order nor other rows can change it.
SELECT
    splittable.user_index,
    splittable.item_key,
    splittable.first_time,
    (md5_number_lower(concat_ws(chr(31), $seed, users.user_id, items.item_id)) >> 12)::BIGINT AS draw
FROM splittable
INNER JOIN users ON splittable.user_index = users.user_index
INNER JOIN items ON splittable.item_key = items.item_key;
