-- The rules in those rows. One row per item and consequent.
-- reads: neighbours_and_rules
-- supplies: item_rules
SELECT
    entity,
    consequent AS neighbour,
    rule_common AS common
FROM neighbours_and_rules
WHERE consequent IS NOT NULL;
