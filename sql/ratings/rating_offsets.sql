-- What $similarity takes from a rating before comparing (`centre`), and the bias that the fallback adds up.
-- One row per side and entity; the three sides' figures add. $method is the side that has neighbours.
SELECT
    side,
    entity,
    if(side = 'all', mean, biases.bias) AS bias,
    CASE
        WHEN $similarity = 'baseline' THEN if(side = 'all', mean, biases.bias)
        WHEN $similarity = 'pearson' AND side = $method THEN mean
        WHEN $similarity = 'adjusted_cosine' AND side NOT IN ($method, 'all') THEN mean
        ELSE 0
    END AS centre
FROM biases;
