-- How the contenders did for the panel in one period. One row per setting and user.
-- reads: user_lists, profiles, testable
-- supplies: all_results
SELECT
    $period_start::TIMESTAMP AS period_start,
    $period_end::TIMESTAMP AS period_end,
    user_lists.* EXCLUDE (profile, has_neighbour),
    profiles.seen,
    testable.is_new
FROM user_lists
INNER JOIN profiles ON user_lists.profile = profiles.profile
INNER JOIN testable ON user_lists.user_index = testable.user_index;
