-- The held-out ratings to predict. One row per user and item.
-- with: ratings/held_ratings as cells, ratings/located
SELECT * FROM located
ORDER BY entity;
