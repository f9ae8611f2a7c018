-- The verdict by segment. One row for each of the 25 largest segments of 30 users or more, and one without an
-- interval for the rest together, whose figures are withheld if they are still under 30 users.
WITH sized AS (
    SELECT
        *,
        users >= 30 AND row_number() OVER (ORDER BY users DESC, segment ASC) <= 25 AS is_named
    FROM cf.segment_results
),

pooled AS (
    SELECT
        FALSE AS is_named,
        count(*) AS segments,
        sum(users) AS users,
        if(sum(users) >= 30, sum(users * recall ORDER BY segment) / sum(users), NULL) AS recall,
        if(sum(users) >= 30, sum(users * baseline_recall ORDER BY segment) / sum(users), NULL) AS baseline_recall,
        if(sum(users) >= 30, sum(users * gain ORDER BY segment) / sum(users), NULL) AS gain,
        if(sum(users) >= 30, sum(value ORDER BY segment), NULL) AS value,
        if(sum(users) >= 30, sum(baseline_value ORDER BY segment), NULL) AS baseline_value
    FROM sized
    WHERE NOT sized.is_named
    HAVING count(*) > 0
)

SELECT * FROM sized
WHERE is_named
UNION ALL BY NAME
SELECT * FROM pooled
ORDER BY is_named DESC, users DESC, segment ASC;
