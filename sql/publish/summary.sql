-- One row: the size of the loaded data.
-- reads: users, items, interactions
SELECT
    (SELECT count(*) FROM users) AS users,
    (SELECT count(*) FROM items) AS items,
    count(*) AS interactions,
    (SELECT count(items.category) > 0 FROM items) AS has_categories,
    (SELECT count(items.catalogue_place) > 0 FROM items) AS has_catalogue,
    count(*) > count(DISTINCT interactions.user_index) AS has_pairs
FROM interactions;
