-- One round of alternating least squares: the biases of $side, given the other side's. One row per side and entity.
-- bias = Σ (rating - overall mean - other bias) / (ratings + $prior_ratings)
WITH refitted AS (
    SELECT
        if($side = 'user', rated.user_index, rated.item) AS entity,
        sum(((rated.rating - overall.mean - other.bias) * pow(2, 40))::BIGINT)
        / (count(*) + $prior_ratings) / pow(2, 40) AS bias
    FROM rated
    INNER JOIN biases AS other
        ON other.side != $side AND if($side = 'user', rated.item, rated.user_index) = other.entity
    INNER JOIN biases AS overall ON overall.side = 'all'
    GROUP BY ALL
)

SELECT biases.* REPLACE (if(biases.side = $side, refitted.bias, biases.bias) AS bias)
FROM biases
LEFT JOIN refitted ON biases.entity = refitted.entity;
