-- Those of $ids that are not items of the database. One row per id.
SELECT given.id
FROM unnest($ids::VARCHAR[]) AS given (id)
ANTI JOIN cf.items ON $id_macro(given.id) = items.item_id
ORDER BY given.id;
