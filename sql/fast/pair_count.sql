-- One row: how many rows the self-join would yield for all entities.
-- reads: all_probes, features
SELECT coalesce(sum(least(features.length, $reach)), 0)::BIGINT AS pairs
FROM all_probes
INNER JOIN features ON all_probes.feature = features.feature;
