-- How many rows of `postings` each feature has. One row per feature.
SELECT
    feature,
    count(*) AS length
FROM postings
GROUP BY feature;
