-- How many rows each input has for each reason, with a digest of them that ignores their order.
-- Grain: an input and a reason.
SELECT
    part,
    reason,
    count(*) AS rows,
    sum(hash(hash(user_text, item_text, time, rating, weight))) AS digest
FROM settled_rows
GROUP BY part, reason
ORDER BY part, reason
