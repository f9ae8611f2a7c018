-- The next longer combinations of hubs. One row per entity and combination that it has.
-- Of the entities that share exactly one combination with somebody, and nothing else, only the $k + 1 with the
-- smallest norm (then index) can be neighbours: these are `shortlisted`. A combination that more entities
-- have is `crowded`, and must be extended, since those left out may share a longer one.
-- reads: longer_combinations
-- supplies: all_combinations, crowded
SELECT
    entity,
    combination,
    row_number() OVER (PARTITION BY combination ORDER BY other_norm, entity) <= $k + 1 AS shortlisted,
    count(*) OVER (PARTITION BY combination) > $k + 1 AS is_crowded
FROM longer_combinations;
