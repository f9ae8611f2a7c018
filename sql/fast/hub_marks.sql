-- What bounds an entity's overlap with any other. One row per entity.
-- `mask` has its hubs. Its other features are hashed into two words of bits, where `slack` of them collide.
-- `hub_term` and `other_term` are the most that one feature of either kind adds to an overlap.
-- reads: vectors, feature_terms, hubs
WITH hashed AS (
    SELECT
        vectors.entity,
        hubs.bit,
        feature_terms.overlap,
        if(hubs.bit IS NULL, hash(vectors.feature) % 126, NULL)::INTEGER AS slot
    FROM vectors
    INNER JOIN feature_terms ON vectors.feature = feature_terms.feature
    LEFT JOIN hubs ON vectors.feature = hubs.feature
)

SELECT
    entity,
    coalesce(bit_or(bit), 0) AS mask,
    bit_or(if(slot < 63, 1::BIGINT << slot, 0)) AS low_word,
    bit_or(if(slot >= 63, 1::BIGINT << (slot - 63), 0)) AS high_word,
    count(slot) - bit_count(low_word) - bit_count(high_word) AS slack,
    max(if(bit IS NULL, 0, overlap)) AS hub_term,
    max(if(bit IS NULL, overlap, 0)) AS other_term
FROM hashed
GROUP BY entity
ORDER BY entity;
