-- A seeded $share of the known interactions. One row per user and item.
-- reads: thinning_order
-- supplies: fitted
SELECT * EXCLUDE (draw)
FROM thinning_order
WHERE draw < $share;
