-- Each rating model at its best K. One row per method and similarity; a star marks the chosen one.
SELECT
    rating_sweep.method || if(rating_sweep.chosen, ' *', '') AS method,
    rating_sweep.* EXCLUDE (method, chosen)
FROM cf.rating_sweep
QUALIFY
    row_number() OVER (
        PARTITION BY rating_sweep.method, rating_sweep.similarity ORDER BY rating_sweep.rmse, rating_sweep.k
    ) = 1
ORDER BY rating_sweep.rmse, rating_sweep.method, rating_sweep.similarity;
