-- The body of cf.predict. One row.
-- reads: predictions
SELECT
    prediction,
    neighbours,
    CASE WHEN neighbours > 0 THEN 'neighbours' ELSE 'fallback' END AS source
FROM predictions;
