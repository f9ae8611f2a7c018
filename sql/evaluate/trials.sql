-- One row: how trial $trial did on the validation rows.
-- with: evaluate/accuracy
SELECT
    $trial::INTEGER AS trial,
    settings.* EXCLUDE (setting, previous),
    accuracy.recall AS validation_recall,
    accuracy.ndcg AS validation_ndcg,
    FALSE AS chosen
FROM settings
INNER JOIN accuracy ON settings.setting = accuracy.setting;
