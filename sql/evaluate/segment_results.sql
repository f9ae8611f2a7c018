-- The verdict's comparison by --segment. One row per segment.
-- reads: comparisons
SELECT
    segment,
    users,
    recall,
    baseline_recall,
    gain,
    gain_low,
    gain_high,
    outcome,
    value,
    baseline_value
FROM comparisons
WHERE grouped_by = 'segment'
ORDER BY users DESC, segment ASC;
