-- Step 5. score(user, item) = Σ votes, for each item that is not `barred`. One row per user and item.
-- A barred item joins the sum as minus infinity, which is cheaper than an anti-join.
-- reads: votes, barred
WITH ballots AS (
    SELECT
        user_index,
        item,
        points
    FROM votes
    UNION ALL
    SELECT
        user_index,
        item,
        '-infinity'::DOUBLE AS points
    FROM barred
)

SELECT
    user_index,
    item,
    sum(points) AS points
FROM ballots
GROUP BY user_index, item
HAVING sum(points) > 0;
