-- The features of the entities $first to $last. One row per entity and feature.
SELECT *
FROM probes
WHERE entity BETWEEN $first AND $last;
