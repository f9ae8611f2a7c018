-- The chosen setting on ever fewer training rows. One row per share kept.
SELECT
    share,
    train,
    sparsity,
    neighbourless,
    hit_rate,
    hit_rate_neighboured,
    hit_rate_neighbourless,
    baseline_hit_rate,
    hit_rate - baseline_hit_rate AS lead
FROM cf.sparsity_sweep
ORDER BY share DESC;
