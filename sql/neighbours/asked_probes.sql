-- The features of the `asked` entities alone, where only those need neighbours. One row per entity and feature.
SELECT all_probes.*
FROM all_probes
SEMI JOIN asked ON all_probes.entity = asked.entity
ORDER BY all_probes.entity;
