-- One row: the size of a split. `later_pairs` and `repeats` count the choices of users with an earlier history.
-- reads: interactions, later_choices, testable
SELECT
    (SELECT count(*) FROM interactions) AS training_rows,
    (SELECT count(*) FILTER (WHERE NOT testable.is_new) FROM testable) AS returning_users,
    count(*) FILTER (WHERE NOT later_choices.is_repeat) AS held_out_rows,
    count(*) FILTER (WHERE cold.user_index IS NULL) AS later_pairs,
    count(*) FILTER (WHERE later_choices.is_repeat) AS repeats
FROM later_choices
LEFT JOIN testable AS cold ON later_choices.user_index = cold.user_index AND cold.is_cold;
