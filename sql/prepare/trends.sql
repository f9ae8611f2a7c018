-- What a trend multiplies scores by. One row per half-life, era and item; the half-life 0 is no trend.
-- trend  = (recent + 0.1) / (popularity + 1), for the scores of neighbours
-- demand = (recent + 0.1)^0.35, for the user's own items
-- reads: ranked_items, eras, recency
-- supplies: item_trends
SELECT
    given.half_life,
    eras.era,
    ranked_items.item,
    if(given.half_life = 0, 1, (coalesce(recency.recent, 0) + 0.1) / (ranked_items.popularity + 1)) AS trend,
    if(given.half_life = 0, 1, pow(coalesce(recency.recent, 0) + 0.1, 0.35)) AS demand
FROM ranked_items
CROSS JOIN eras
CROSS JOIN unnest($trend_half_lives::DOUBLE[]) AS given (half_life)
LEFT JOIN recency
    ON given.half_life = recency.half_life AND eras.era = recency.era AND ranked_items.item = recency.item;
