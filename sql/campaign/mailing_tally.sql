-- How many users were to get a list, and how many of those have fewer than $top items. One row.
-- reads: lists
SELECT
    sum(users)::BIGINT AS users,
    coalesce(sum(users) FILTER (WHERE len(items) < $top), 0)::BIGINT AS short
FROM lists;
