-- The body of cf.predict. One row.
-- with: macros/cells, ratings/located as questions, macros/own_probes, neighbours/matches, neighbours/pairs
-- with: ratings/estimates, ratings/predictions
SELECT
    prediction,
    neighbours,
    CASE WHEN neighbours > 0 THEN 'neighbours' ELSE 'fallback' END AS source
FROM predictions;
