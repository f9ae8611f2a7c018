-- For --within-category: each feature is a separate one in each category, so no pair of items spans two.
-- One row per item and feature.
-- reads: vectors, ranked_items
-- supplies: vectors
SELECT vectors.* REPLACE (dense_rank() OVER (ORDER BY vectors.feature, ranked_items.category)::INTEGER AS feature)
FROM vectors
INNER JOIN ranked_items ON vectors.entity = ranked_items.item
ORDER BY vectors.entity;
