-- One row: how setting $chosen does on the $share of the training rows that the frame was built from.
WITH results AS (
    SELECT
        neighboured.profile IS NOT NULL AS has_neighbour,
        (own.hits IS NOT NULL)::INTEGER AS hit,
        (popular.hits IS NOT NULL)::INTEGER AS baseline_hit
    FROM evaluated
    LEFT JOIN neighboured ON evaluated.profile = neighboured.profile AND neighboured.setting = $chosen
    LEFT JOIN outcomes AS own ON evaluated.user_index = own.user_index AND own.setting = $chosen
    LEFT JOIN outcomes AS popular ON evaluated.user_index = popular.user_index AND popular.setting = 0
)

SELECT
    $share::DOUBLE AS share,
    $fitted_rows::BIGINT AS train,
    1 - $fitted_rows / (SELECT count(*) FROM users) / $item_count AS sparsity,
    count(*) FILTER (WHERE NOT has_neighbour) AS neighbourless,
    avg(hit) AS hit_rate,
    avg(hit) FILTER (WHERE has_neighbour) AS hit_rate_neighboured,
    avg(hit) FILTER (WHERE NOT has_neighbour) AS hit_rate_neighbourless,
    avg(baseline_hit) AS baseline_hit_rate
FROM results;
