-- The sparsity sweep as the terminal shows it. One row per share kept.
SELECT *
FROM cf.sparsity_sweep
ORDER BY share DESC;
