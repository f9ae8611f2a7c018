-- The predicted ratings, on the log's own scale and within it. One row per question and K in $ks.
-- With no neighbour, the prediction falls back on the biases.
-- reads: questions, estimates
SELECT
    questions.*,
    sizes_of_k.k,
    coalesce(estimates.neighbours, 0) AS neighbours,
    least($high, greatest($low, $magnitude * coalesce(questions.centre + estimates.residual, questions.fallback)))
        AS prediction
FROM questions
CROSS JOIN unnest($ks) AS sizes_of_k (k)
LEFT JOIN estimates
    ON questions.entity = estimates.entity AND questions.feature = estimates.feature AND sizes_of_k.k = estimates.k;
