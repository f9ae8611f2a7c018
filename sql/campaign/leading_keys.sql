-- Only each user's $leading_items best items, which are far cheaper to filter and cap. One row per user and item.
-- A list that these fill is the same as if all had been tried.
-- reads: scored_keys
-- supplies: tried_keys
WITH best AS (
    SELECT
        user_index,
        unnest(max(key, $leading_items)) AS key
    FROM scored_keys
    GROUP BY user_index
)

SELECT
    *,
    key_item(key, $span) AS item
FROM best;
