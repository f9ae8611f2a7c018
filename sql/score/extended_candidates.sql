-- The scored items and, behind them with negative keys, those that rules add. One row per profile and item.
-- with: score/candidates as by_neighbours, score/rule_scores
SELECT * FROM by_neighbours
UNION ALL
SELECT
    profile,
    item,
    rule_scores.points::BIGINT * $span + ($span - 1 - item) - (1::BIGINT << 62) AS key
FROM rule_scores;
