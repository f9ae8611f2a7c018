-- The features of the entities $first to $last, with their marks and floors. One row per entity and feature.
-- reads: batch_probes, hub_floors
-- supplies: probes
SELECT
    batch_probes.* EXCLUDE (entity),
    own.*,
    own.slack * own.other_term - own.base AS head_start
FROM batch_probes
INNER JOIN (
    SELECT * FROM hub_floors
    WHERE hub_floors.entity BETWEEN $first AND $last
) AS own ON batch_probes.entity = own.entity;
