-- The sum of the votes for each item that is not `barred`. One row per profile and item.
-- A barred item joins the sum as minus infinity, which is cheaper than an anti-join.
WITH ballots AS (
    SELECT
        profile,
        item,
        points
    FROM votes
    UNION ALL
    SELECT
        profile,
        item,
        '-infinity'::DOUBLE AS points
    FROM barred
)

SELECT
    profile,
    item,
    sum(points) AS points
FROM ballots
GROUP BY profile, item
HAVING sum(points) > 0;
