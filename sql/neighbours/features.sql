-- How many rows of `offered` each feature has. One row per feature.
SELECT
    feature,
    count(*) AS length
FROM offered
GROUP BY feature;
