-- The sum of the rules' votes for each item that is not `barred`. One row per profile and item.
-- with: score/rule_votes as votes, score/scores as summed
SELECT * FROM summed;
