-- How many evaluated users are shown each item. One row per setting and item that is shown.
WITH places AS (
    SELECT
        lists.setting,
        wanted.users,
        unnest(lists.items) AS item
    FROM lists
    INNER JOIN wanted ON lists.profile = wanted.profile
)

SELECT
    setting,
    item,
    sum(users)::BIGINT AS shown
FROM places
GROUP BY setting, item;
