-- The user asked about: one row, or none if unknown.
-- DuckDB pastes an argument in as text. So in these files one is read only where no column that a caller might
-- also have is in scope: otherwise cf.recommend(user_id), over the caller's table, would match every user.
-- supplies: askers
SELECT
    members.*,
    0 AS era
FROM (SELECT cf.user_id_of($for_user) AS cf_id) AS given
INNER JOIN cf.members ON given.cf_id = members.user_id
CROSS JOIN range(cf.check_model($model_id));
