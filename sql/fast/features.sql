-- How many entities each feature offers. One row per feature.
-- reads: offered
SELECT
    feature,
    count(*) AS length
FROM offered
GROUP BY feature;
