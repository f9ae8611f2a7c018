-- Each tested user's first held-out time. One row per user.
-- reads: testable
-- supplies: test_moments
SELECT
    user_index,
    time
FROM testable;
