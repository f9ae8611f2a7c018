-- One round of alternating least squares: the biases of $side, given the other side's. One row per side and entity.
-- bias = Σ (rating - overall mean - other bias) / (ratings + $prior_ratings)
-- reads: rated, earlier_biases
-- supplies: earlier_biases, fitted_biases
WITH refitted AS (
    SELECT
        if($side = 'user', rated.user_index, rated.item) AS entity,
        exact_sum(rated.rating - overall.mean - other.bias) / (count(*) + $prior_ratings) AS bias
    FROM rated
    INNER JOIN earlier_biases AS other
        ON other.side != $side AND if($side = 'user', rated.item, rated.user_index) = other.entity
    INNER JOIN earlier_biases AS overall ON overall.side = 'all'
    GROUP BY ALL
)

SELECT earlier_biases.* REPLACE (if(earlier_biases.side = $side, refitted.bias, earlier_biases.bias) AS bias)
FROM earlier_biases
LEFT JOIN refitted ON earlier_biases.entity = refitted.entity;
