-- Each combination of hubs in `crowded`, with one more hub of the same entity. One row per entity and
-- combination. Only higher bits are added, so that each combination arises once.
-- reads: crowded, hub_holders
SELECT
    crowded.entity,
    crowded.combination | hub_holders.bit AS combination,
    hub_holders.other_norm
FROM crowded
INNER JOIN hub_holders ON crowded.entity = hub_holders.entity AND crowded.combination < hub_holders.bit
WHERE crowded.is_crowded;
