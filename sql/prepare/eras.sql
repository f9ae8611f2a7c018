-- The moments at which lists are made. One row per era; era 0 is the end of the known events.
-- reads: user_eras
SELECT
    0 AS era,
    $latest::TIMESTAMP AS time
UNION
SELECT
    era,
    time
FROM user_eras;
