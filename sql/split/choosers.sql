-- The users that settings are chosen on: a seeded half of those who can be tested, $most_choosers at most.
-- One row per user, with the round of the race that they belong to.
-- reads: testable, users
-- supplies: panel
WITH drawn AS (
    SELECT
        testable.user_index,
        testable.is_cold,
        row_number() OVER (
            ORDER BY if($most_choosers IS NULL, 0, draw($seed, users.user_id)), testable.user_index
        ) AS place,
        count(*) OVER () AS everybody
    FROM testable
    INNER JOIN users ON testable.user_index = users.user_index
    WHERE NOT testable.is_new
)

SELECT
    user_index,
    is_cold,
    len(list_filter($round_ends::INTEGER[], lambda last_place: last_place < place))::INTEGER AS round
FROM drawn
WHERE $most_choosers IS NULL OR place <= least(everybody // 2, $most_choosers);
