-- Where choices and list places fall, from the bestsellers to the long tail. One row per band of items.
SELECT
    band,
    items,
    held_out_share,
    recommended_share,
    recommended_share - held_out_share AS excess
FROM cf.popularity_bias
ORDER BY position;
