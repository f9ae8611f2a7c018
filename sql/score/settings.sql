-- The settings being compared, from the JSON in $settings. One row per setting.
-- `previous` is the same setting at the next smaller K.
WITH given AS (
    SELECT
        unnest(
            from_json(
                $settings,
                '[{"setting": "INTEGER", "method": "VARCHAR", "similarity": "VARCHAR", "k": "INTEGER",
                "vote": "VARCHAR", "alpha": "DOUBLE", "beta": "DOUBLE", "gamma": "DOUBLE", "delta": "DOUBLE",
                "shrinkage": "DOUBLE", "user_share": "DOUBLE"}]'
            ),
            recursive := TRUE
        )
)

SELECT
    *,
    lag(setting) OVER (PARTITION BY method, similarity, vote, user_share ORDER BY k) AS previous
FROM given;
