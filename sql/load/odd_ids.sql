-- What looks wrong with the ids: a user who has far more rows than a person would, ids in a spreadsheet's
-- rounded notation, and chosen items that a catalogue lacks. One row.
-- reads: events, users, items
WITH user_rows AS (
    SELECT
        user_index,
        count(*) AS rows
    FROM events
    GROUP BY user_index
),

busiest_user AS (
    SELECT
        arg_min(user_index, (-rows, user_index)) AS user_index,
        max(rows) / sum(rows) AS share,
        max(rows) / avg(rows) AS factor
    FROM user_rows
),

crowd AS (
    SELECT
        users.user_id::VARCHAR AS id,
        busiest_user.share
    FROM busiest_user
    INNER JOIN users ON busiest_user.user_index = users.user_index
    WHERE busiest_user.share >= $crowd_share AND busiest_user.factor >= $crowd_factor
),

of_users AS (
    SELECT
        count(*) FILTER (
            WHERE typeof(user_id) = 'VARCHAR' AND regexp_full_match(user_id::VARCHAR, '\d[.,]\d+E\+\d\d')
        ) AS rounded_users
    FROM users
),

of_items AS (
    SELECT
        count(*) FILTER (WHERE regexp_full_match(item_id::VARCHAR, '\d[.,]\d+E\+\d\d')) AS rounded_items,
        if(count(catalogue_place) > 0, count(*) - count(catalogue_place), 0) AS unlisted_items,
        (min(item_id) FILTER (WHERE catalogue_place IS NULL))::VARCHAR AS unlisted_item
    FROM items
)

SELECT
    of_users.*,
    of_items.*,
    (SELECT crowd FROM crowd) AS crowd
FROM of_users, of_items
