-- Each user's own items, by the number of orders that they were in. One row per profile and item.
-- title: buy-again list
-- needs: repeats
-- reads: histories
-- supplies: baseline
SELECT
    profile,
    item,
    orders AS score
FROM histories
WHERE strength > 0;
