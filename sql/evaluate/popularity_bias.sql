-- Where choices and recommendations fall, from the bestsellers to the long tail. One row per band of items.
-- reads: targets, popularity_bands, exposure
WITH held AS (
    SELECT
        item,
        count(*) AS choices
    FROM targets
    WHERE liked
    GROUP BY item
),

summed AS (
    SELECT
        popularity_bands.band,
        count(*) AS items,
        sum(popularity_bands.popularity) AS training,
        coalesce(sum(held.choices), 0) AS held_out,
        coalesce(sum(chosen.shown), 0) AS recommended,
        coalesce(sum(popular.shown), 0) AS baseline
    FROM popularity_bands
    LEFT JOIN held ON popularity_bands.item = held.item
    LEFT JOIN exposure AS chosen
        ON popularity_bands.item = chosen.item AND chosen.setting = $chosen
    LEFT JOIN exposure AS popular ON popularity_bands.item = popular.item AND popular.setting = $popular
    GROUP BY popularity_bands.band
)

SELECT
    band + 1 AS position,
    ['head', 'middle', 'long tail'][band + 1] AS band,
    items,
    training / nullif(sum(training) OVER (), 0) AS training_share,
    held_out / nullif(sum(held_out) OVER (), 0) AS held_out_share,
    recommended / sum(recommended) OVER () AS recommended_share,
    baseline / sum(baseline) OVER () AS baseline_share
FROM summed
ORDER BY position;
