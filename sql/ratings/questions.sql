-- The ratings to predict. One row per user and item.
-- reads: located
-- supplies: asked
SELECT * FROM located
ORDER BY entity;
