-- The verdict, with the reach of the chosen setting and of the baseline. One row.
SELECT
    verdict.*,
    verdict.gain / nullif(verdict.baseline_recall, 0) AS relative_gain,
    verdict.personalised_users / verdict.users AS personalised_user_share,
    round(verdict.items_shown / nullif(verdict.coverage, 0))::BIGINT AS items,
    sweep.items_shown AS baseline_items_shown
FROM cf.verdict
INNER JOIN cf.sweep ON verdict.baseline = sweep.method;
