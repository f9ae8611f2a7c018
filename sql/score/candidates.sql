-- Everything that has a score, in three tiers: the user's own items (1), the method's (0) and the rules' (-1).
-- One row per user and item.
-- reads: own_scores, scores, rule_scores
SELECT
    *,
    1 AS tier
FROM own_scores
UNION ALL
SELECT
    *,
    0 AS tier
FROM scores
UNION ALL
SELECT
    *,
    -1 AS tier
FROM rule_scores;
