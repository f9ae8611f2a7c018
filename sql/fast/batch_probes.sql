-- The features of the entities $first to $last. One row per entity and feature.
-- reads: asked_probes
-- supplies: probes
SELECT *
FROM asked_probes
WHERE entity BETWEEN $first AND $last;
