-- The self-join on the feature. One row per entity of the batch, feature, and entity that has it too.
-- `weight` is the entity's own side of the feature's term: value * holders^-$gamma, in $overlap_unit.
WITH weighted AS (
    SELECT
        * REPLACE (copies::DOUBLE AS copies),
        value * pow(holders, -$gamma) * $overlap_unit AS weight,
        round(weight) * copies AS binary_term
    FROM own_probes
)

SELECT
    weighted.* EXCLUDE (value),
    postings.* EXCLUDE (entity, feature),
    postings.entity AS neighbour
FROM postings
INNER JOIN weighted ON postings.feature = weighted.feature;
