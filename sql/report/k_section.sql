-- What K alone changes, in each method's best family of settings that differ only in K. One row per setting.
-- `ahead` is the setting's lead over the chosen one, on the users that both had.
WITH families AS (
    SELECT
        *,
        coalesce(-behind, 0) AS ahead,
        min(setting) OVER family AS first_setting,
        bool_or(chosen) OVER family AS has_chosen,
        max(users) OVER family AS most_users,
        max(coalesce(-behind, 0)) OVER family AS best,
        max(coalesce(behind, 0)) OVER family - min(coalesce(behind, 0)) OVER family AS spread
    FROM cf.sweep
    WHERE k IS NOT NULL
    WINDOW
        family AS (
            PARTITION BY
                method, similarity, vote, alpha, beta, gamma, delta, shrinkage, user_share,
                counts, trend, "window", gap_power
        )
    QUALIFY count(*) OVER family > 1
)

SELECT *
FROM families
QUALIFY
    dense_rank() OVER (
        PARTITION BY method ORDER BY has_chosen DESC, most_users DESC, best DESC, first_setting ASC
    ) = 1
ORDER BY has_chosen DESC, method ASC, k ASC;
