-- The rows of `splittable` that are not `held_out`: the training rows. One row per user and item.
SELECT splittable.*
FROM splittable
ANTI JOIN held_out ON splittable.user_index = held_out.user_index AND splittable.item_key = held_out.item_key;
