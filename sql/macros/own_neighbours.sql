-- The neighbours of the user asked about. One row per rank.
SELECT nearest_users.*
FROM cf.nearest_users
INNER JOIN cf_asker ON nearest_users.entity = cf_asker.profile;
