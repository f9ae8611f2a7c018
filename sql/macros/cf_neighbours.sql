-- The neighbours of the user asked about. One row per rank.
-- reads: cf_asker
-- supplies: nearest_users
SELECT nearest_users.*
FROM cf.nearest_users
INNER JOIN cf_asker ON nearest_users.entity = cf_asker.profile;
