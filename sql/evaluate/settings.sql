-- The settings that were compared, from the JSON in $described. One row per setting.
-- `previous` is the same setting at the next smaller K.
WITH given AS (
    SELECT
        unnest(
            from_json(
                $described,
                '[{"setting": "INTEGER", "method": "VARCHAR", "similarity": "VARCHAR", "k": "INTEGER",
                "vote": "VARCHAR", "alpha": "DOUBLE", "beta": "DOUBLE", "gamma": "DOUBLE", "delta": "DOUBLE",
                "shrinkage": "DOUBLE", "user_share": "DOUBLE", "trend": "DOUBLE", "window": "INTEGER",
                "gap_power": "DOUBLE", "counts": "VARCHAR"}]'
            ),
            recursive := TRUE
        )
)

SELECT
    *,
    lag(setting) OVER (
        PARTITION BY
            method, similarity, vote, alpha, beta, gamma, delta, shrinkage, user_share, trend, "window", gap_power,
            counts
        ORDER BY k
    ) AS previous
FROM given;
