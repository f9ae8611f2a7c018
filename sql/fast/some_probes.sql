-- The features of the `asked` entities alone. One row per entity and feature.
-- reads: all_probes, asked
-- supplies: asked_probes
SELECT all_probes.*
FROM all_probes
SEMI JOIN asked ON all_probes.entity = asked.entity
ORDER BY all_probes.entity;
