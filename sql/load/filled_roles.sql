-- Which optional roles have left a trace in `pairs`, the new interactions or the earlier ones.
-- Grain: one row.
SELECT
    EXISTS (SELECT 1 FROM pairs WHERE pairs.first_time IS NOT NULL) AS time,
    EXISTS (SELECT 1 FROM pairs WHERE pairs.rating IS NOT NULL) AS rating,
    EXISTS (SELECT 1 FROM pairs WHERE pairs.weight <> pairs.count) AS event
