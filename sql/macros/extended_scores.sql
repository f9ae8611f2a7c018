-- The scored items and those that rules add. One row per item.
-- with: macros/ranked_scores as by_neighbours, score/rule_scores
SELECT * FROM by_neighbours
UNION ALL
SELECT
    item,
    points / $share_unit AS score,
    'rules' AS source
FROM rule_scores;
