-- The body of cf.predict. One row.
-- with: macros/cells, ratings/located as questions, macros/own_probes, neighbours/matches, neighbours/pairs
-- with: ratings/estimates, ratings/predictions
SELECT
    prediction,
    neighbours,
    if(neighbours > 0, 'neighbours', 'fallback') AS source
FROM predictions;
