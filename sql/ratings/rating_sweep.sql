-- How well each rating model predicts the held-out ratings. One row per setting.
SELECT
    method,
    similarity,
    k,
    sum(ratings)::BIGINT AS ratings,
    $magnitude * sqrt(sum(squared) / sum(rating_errors.ratings) / pow(2, 40)) AS rmse,
    $magnitude * sum(absolute) / sum(rating_errors.ratings) / pow(2, 40) AS mae,
    sum(predicted) / sum(rating_errors.ratings) AS predicted_share,
    row_number() OVER (ORDER BY k IS NULL, sum(squared), method, similarity, k) = 1 AS chosen
FROM rating_errors
GROUP BY method, similarity, k
ORDER BY method, similarity, k;
