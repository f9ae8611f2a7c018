-- The chosen setting on ever fewer training rows. One row per share kept.
-- The hit rate of under 30 users with no neighbour is withheld.
SELECT * REPLACE (if(neighbourless >= 30, hit_rate_neighbourless, NULL) AS hit_rate_neighbourless)
FROM cf.sparsity_sweep
ORDER BY share DESC;
