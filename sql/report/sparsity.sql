-- The chosen setting on ever fewer training rows. One row per share kept.
SELECT
    *,
    hit_rate - baseline_hit_rate AS lead
FROM cf.sparsity_sweep
ORDER BY share DESC;
