-- The `ranked` neighbours, with their keys unpacked. One row per entity and rank.
-- `via` is the neighbour's entity, and `neighbour` the neighbour itself: the two differ for a twin.
SELECT
    entity,
    rank::SMALLINT AS rank,
    via,
    ((~key & 2147483647) // $step)::INTEGER AS neighbour,
    (key >> 32)::INTEGER AS points,
    common
FROM ranked;
