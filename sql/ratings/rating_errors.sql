-- How well one rating model predicts. One row per K; a K of 0 has no neighbours, and is the biases alone.
-- reads: predictions
-- supplies: all_errors
SELECT
    if(k = 0, 'biases', $method) AS method,
    if(k = 0, NULL, $centring) AS similarity,
    nullif(k, 0)::INTEGER AS k,
    count(*) AS ratings,
    $magnitude * sqrt(exact_avg(pow((prediction - rating) / $magnitude, 2))) AS rmse,
    $magnitude * exact_avg(abs(prediction - rating) / $magnitude) AS mae,
    count(*) FILTER (WHERE neighbours > 0) / count(*) AS predicted_share
FROM predictions
GROUP BY predictions.k;
