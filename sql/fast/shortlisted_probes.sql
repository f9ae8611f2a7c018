-- The rows of `hub_probes` that neighbours may come from. One row per entity and feature.
-- reads: all_probes
-- supplies: offered
SELECT * FROM all_probes
WHERE shortlisted;
