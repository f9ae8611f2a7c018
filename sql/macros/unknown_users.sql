-- Those of $ids that are not users of the database. One row per id.
SELECT given.id
FROM unnest($ids::VARCHAR[]) AS given (id)
ANTI JOIN cf.users ON $id_macro(given.id) = users.user_id
ORDER BY given.id;
