-- One row: how the $chosen setting does on the $share of the training rows that were fitted.
-- reads: user_lists, first_choosers
-- supplies: sparsity_sweep
WITH marked AS (
    SELECT
        setting = $chosen AS is_chosen,
        has_neighbour,
        (hits > 0)::INTEGER AS hit
    FROM user_lists
    SEMI JOIN first_choosers ON user_lists.user_index = first_choosers.user_index
)

SELECT
    $share::DOUBLE AS share,
    $fitted_rows::BIGINT AS train,
    1 - $fitted_rows / $user_count / $item_count AS sparsity,
    count(*) FILTER (WHERE is_chosen AND NOT has_neighbour) AS neighbourless,
    avg(hit) FILTER (WHERE is_chosen) AS hit_rate,
    avg(hit) FILTER (WHERE is_chosen AND has_neighbour) AS hit_rate_neighboured,
    avg(hit) FILTER (WHERE is_chosen AND NOT has_neighbour) AS hit_rate_neighbourless,
    avg(hit) FILTER (WHERE NOT is_chosen) AS baseline_hit_rate
FROM marked;
