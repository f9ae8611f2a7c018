-- The verdict on the method against its strongest rival. One row.
-- `stored` says whose lists the database holds: nobody's, those of a rival that was unbeaten or was asked for, the
-- judged setting's or another setting's.
WITH settings AS (
    SELECT
        to_json(sweep) AS judged,
        json_merge_patch(run.settings -> '$.setting.similarity', run.settings -> '$.setting', to_json({
            'similarity': run.similarity
        })) AS fitted
    FROM cf.sweep
    CROSS JOIN cf.run
    WHERE sweep.chosen
),

-- Buying again is a rival exactly when repeats count, in format 1 too.
rivals AS (
    SELECT
        bool_or(method = 'again') AS counts_repeats,
        arg_max(method, (round(recall, 9), ndcg, -setting)) FILTER (WHERE k IS NULL) AS best,
        max(recall) FILTER (WHERE chosen) - max(recall) FILTER (WHERE k IS NULL) > 1e-9 AS were_beaten
    FROM cf.sweep
),

differences AS (
    SELECT field
    FROM settings
    CROSS JOIN unnest(json_keys(settings.fitted)) AS fields (field)
    WHERE
        coalesce(
            try_cast(judged ->> field AS DOUBLE) != try_cast(fitted ->> field AS DOUBLE),
            (judged ->> field) != (fitted ->> field)
        )
        OR ((judged ->> 'trend') IS NULL) != ((fitted ->> 'trend') IS NULL)
    UNION ALL
    -- The options that hold for every setting, but for the length of the lists. `ignore` is the default for counts.
    SELECT options.field
    FROM cf.run
    CROSS JOIN unnest(json_keys(run.evaluation_settings -> '$.modelling')) AS options (field)
    WHERE
        options.field != 'top'
        AND nullif(run.evaluation_settings -> '$.modelling' ->> options.field, 'ignore')
        IS DISTINCT FROM nullif(run.settings -> '$.modelling' ->> options.field, 'ignore')
)

SELECT
    verdict.*,
    rivals.counts_repeats,
    verdict.recall / nullif(verdict.baseline_recall, 0) AS ratio,
    verdict.users - verdict.personalised_users AS unserved_users,
    CASE
        WHEN run.method IS NULL THEN 'nothing'
        WHEN run.k IS NULL AND (rivals.were_beaten OR run.method != rivals.best) THEN 'asked'
        WHEN run.k IS NULL THEN 'rival'
        WHEN EXISTS (SELECT 1 FROM differences) THEN 'another'
        WHEN (run.settings ->> '$.modelling.repeats')::BOOLEAN != rivals.counts_repeats THEN 'another'
        ELSE 'judged'
    END AS stored
FROM cf.verdict
CROSS JOIN rivals
CROSS JOIN cf.run;
