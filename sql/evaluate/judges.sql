-- The users that the chosen setting is judged on: all who can be tested and did not choose it. One row per user.
-- reads: testable, choosers
-- supplies: panel
SELECT
    testable.user_index,
    0 AS round
FROM testable
ANTI JOIN choosers ON $sets_choosers_aside AND testable.user_index = choosers.user_index;
