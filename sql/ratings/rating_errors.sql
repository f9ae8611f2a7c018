-- The errors of the predictions, as exact sums in 2^-40 of $magnitude. One row per K and fold.
-- A K of 0 has no neighbours: it is the biases alone.
-- with: ratings/predictions
SELECT
    if(k = 0, 'biases', $method) AS method,
    if(k = 0, NULL, $similarity) AS similarity,
    nullif(k, 0)::INTEGER AS k,
    fold,
    count(*) AS ratings,
    count(*) FILTER (WHERE neighbours > 0) AS predicted,
    sum((pow((prediction - rating) / $magnitude, 2) * pow(2, 40))::HUGEINT) AS squared,
    sum((abs(prediction - rating) / $magnitude * pow(2, 40))::HUGEINT) AS absolute
FROM predictions
GROUP BY predictions.k, fold;
