-- Neighbours and rules from one self-join, where both count users.
-- One row per neighbour, and one with no rank per rule.
-- reads: top_k, top_rules
-- supplies: neighbours_and_rules
SELECT * FROM top_k
UNION ALL BY NAME
SELECT * FROM top_rules;
