-- How far each setting is behind the $leader, user by user, on the rounds that both have run. One row per setting.
-- reads: entries, evaluated, all_outcomes
WITH differences AS (
    SELECT
        entries.setting,
        coalesce(own.recall, 0) AS recall,
        if(led.round IS NULL, NULL, coalesce(leading_one.recall, 0) - coalesce(own.recall, 0)) AS behind
    FROM evaluated
    INNER JOIN entries ON evaluated.round = entries.round
    LEFT JOIN entries AS led ON evaluated.round = led.round AND led.setting = $leader
    LEFT JOIN all_outcomes AS own ON entries.setting = own.setting AND evaluated.user_index = own.user_index
    LEFT JOIN all_outcomes AS leading_one
        ON evaluated.user_index = leading_one.user_index AND leading_one.setting = $leader
)

SELECT
    setting,
    exact_avg(behind) AS behind,
    coalesce(standard_error(differences.behind), 1) AS error,
    margin(differences.behind, $z) AS behind_margin,
    margin(recall, $z) AS recall_margin
FROM differences
GROUP BY setting;
