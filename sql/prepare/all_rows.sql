-- All the interactions of the known events. One row per user and item.
-- reads: interactions
-- supplies: fitted
SELECT * FROM interactions;
