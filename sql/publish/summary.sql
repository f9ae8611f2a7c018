-- One row: the size of the loaded data, and a digest that tells whether a later command loaded the same.
-- reads: users, items, interactions
SELECT
    (SELECT count(*) FROM users) AS users,
    (SELECT count(*) FROM items) AS items,
    count(*) AS interactions,
    (SELECT count(items.category) > 0 FROM items) AS has_categories,
    (SELECT count(items.catalogue_place) > 0 FROM items) AS has_catalogue,
    count(*) > count(DISTINCT interactions.user_index) AS has_pairs,
    concat_ws(
        '-',
        (SELECT bit_xor(hash(hash((users.user_index, users.user_id)))) FROM users),
        (
            SELECT bit_xor(hash(hash((i.item_key, i.item_id, i.name, i.category, i.catalogue_place))))
            FROM items AS i
        ),
        bit_xor(hash(hash(interactions)))
    ) AS digest
FROM interactions;
