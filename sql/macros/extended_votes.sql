-- The votes of neighbours and of rules. One row per voter and item.
-- with: score/rule_votes
SELECT * FROM votes
UNION ALL
SELECT * REPLACE (points / $share_unit AS points)
FROM rule_votes;
