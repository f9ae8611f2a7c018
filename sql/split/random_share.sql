-- A seeded random $share of `splittable`, to be held out. One row per user and item.
-- with: split/draws
SELECT
    user_index,
    item_key
FROM draws
WHERE draw < $share * pow(2, 52);
