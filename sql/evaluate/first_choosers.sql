-- The choosing users of the rounds up to $last_round, on whom the sparsity sweep is measured. One row per user.
-- reads: choosers
-- supplies: panel
SELECT *
FROM choosers
WHERE round <= $last_round;
