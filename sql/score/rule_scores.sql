-- The sum of the rules' votes. One row per user and item.
-- reads: extra_votes
SELECT
    user_index,
    item,
    sum(points) AS points
FROM extra_votes
GROUP BY user_index, item;
