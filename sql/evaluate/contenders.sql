-- Each contender's accuracy on the judged users, and the chosen setting's gain over it. One row per contender.
-- reads: entrants, user_means
WITH compared AS (
    SELECT
        other.setting,
        count(*) AS users,
        exact_avg(other.recall) AS recall,
        exact_avg(other.hit) AS hit_rate,
        exact_avg(other.ndcg) AS ndcg,
        money_sum(other.value) AS value,
        exact_avg(own.recall - other.recall) AS gain,
        margin(own.recall - other.recall, $wide_z) AS half_width
    FROM user_means AS other
    INNER JOIN user_means AS own ON other.user_index = own.user_index AND own.setting = $chosen
    GROUP BY other.setting
)

SELECT
    entrants.*,
    compared.* EXCLUDE (setting, gain, half_width),
    if(entrants.setting = $chosen, NULL, compared.gain) AS gain,
    if(entrants.setting = $chosen, NULL, greatest(-1, compared.gain - compared.half_width)) AS gain_low,
    if(entrants.setting = $chosen, NULL, least(1, compared.gain + compared.half_width)) AS gain_high,
    if(entrants.setting = $chosen, NULL, outcome_of(compared.users, gain_low, gain_high)) AS outcome
FROM entrants
INNER JOIN compared ON entrants.setting = compared.setting
ORDER BY compared.recall DESC, entrants.setting ASC;
