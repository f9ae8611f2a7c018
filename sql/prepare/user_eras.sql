-- The users whose held-out choices begin before the known events end. One row per user.
-- Their trends must be those of their own time. They are put in order of time and cut into $most_eras groups, and
-- each group is taken at its earliest time.
-- reads: test_moments
WITH grouped AS (
    SELECT
        *,
        (1 + (rank() OVER (ORDER BY time) - 1) * $most_eras // count(*) OVER ())::INTEGER AS era
    FROM test_moments
    WHERE $by_time AND time <= $latest::TIMESTAMP
)

SELECT
    user_index,
    era,
    min(time) OVER (PARTITION BY era) AS time
FROM grouped;
