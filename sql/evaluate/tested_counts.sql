-- One row: how many users chose or were judged, and how many of all tested users had no earlier history.
-- reads: all_results, choosers
WITH tested AS (
    SELECT
        user_index,
        is_new,
        seen = 0 AS is_cold
    FROM all_results
    WHERE setting = $chosen
    UNION ALL
    SELECT
        user_index,
        FALSE AS is_new,
        is_cold
    FROM choosers
)

SELECT
    count(DISTINCT user_index) FILTER (WHERE NOT is_new) AS evaluated_users,
    count(DISTINCT user_index) FILTER (WHERE is_cold) AS cold_users
FROM tested;
