-- The user asked about: one row, or none if unknown. An argument is read where no table is in scope, so that a
-- caller's column is never mistaken for one of cfduck's.
SELECT members.*
FROM cf.members
INNER JOIN (SELECT cf.as_user_id($for_user) AS id) AS given ON members.user_id = given.id;
