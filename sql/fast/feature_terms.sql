-- What each feature adds to the overlap and the count of a pair that shares it. One row per feature.
-- reads: vectors
SELECT
    feature,
    round(pow(any_value(holders), -$gamma) * $overlap_unit) * any_value(copies) AS overlap,
    any_value(copies)::DOUBLE AS common
FROM vectors
GROUP BY feature;
