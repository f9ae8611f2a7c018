-- The voters of a method with a user side. One row per voter.
-- User neighbours were found from the whole history, so with a part of it to $ignore the items vote alone.
-- reads: model_voters, own_voters, own_history
-- supplies: voters
WITH cf_ignoring AS (
    SELECT count(*) > 0 AS cf_some FROM own_history
    WHERE ignored
)

SELECT model_voters.*
FROM (
    SELECT 1
    WHERE coalesce(len($ignore::VARCHAR[]), 0) = 0 OR NOT (SELECT cf_ignoring.cf_some FROM cf_ignoring)
) AS whole_history
CROSS JOIN model_voters
UNION ALL
SELECT own_voters.* REPLACE (own_voters.weight * $score_unit / ($item_unit * $scale) AS weight)
FROM (
    SELECT 1
    WHERE len($ignore::VARCHAR[]) > 0 AND (SELECT cf_ignoring.cf_some FROM cf_ignoring)
) AS part_of_it
CROSS JOIN own_voters;
