-- How many of the panel's users are shown each item. One row per setting and item that is shown.
-- reads: all_lists
WITH shown AS (
    SELECT
        setting,
        users,
        unnest(items) AS item
    FROM all_lists
)

SELECT
    setting,
    item,
    sum(users)::BIGINT AS shown
FROM shown
GROUP BY setting, item;
