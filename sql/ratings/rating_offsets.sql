-- What $centring takes from a rating before comparing (`centre`), and the bias that the fallback adds up.
-- One row per side and entity; the three sides' figures add. $method is the side that has neighbours.
-- reads: fitted_biases
SELECT
    side,
    entity,
    if(side = 'all', mean, fitted_biases.bias) AS bias,
    CASE
        WHEN $centring = 'baseline' THEN if(side = 'all', mean, fitted_biases.bias)
        WHEN $centring = 'pearson' AND side = $method THEN mean
        WHEN $centring = 'adjusted_cosine' AND side NOT IN ($method, 'all') THEN mean
        ELSE 0
    END AS centre
FROM fitted_biases;
