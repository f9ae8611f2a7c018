-- What looks wrong with the ids: a user who has far more rows than a person would, ids in a spreadsheet's
-- rounded notation, and chosen items that a catalogue lacks.
-- Grain: one row. Parameters: $share (of all rows) and $factor (times the average user's rows).
WITH activity AS (
    SELECT
        user_index,
        sum(count) AS rows
    FROM interactions
    GROUP BY user_index
),

busiest AS (
    SELECT
        arg_min(user_index, (-rows, user_index)) AS user_index,
        max(rows) / sum(rows) AS share,
        max(rows) / avg(rows) AS factor
    FROM activity
),

crowd AS (
    SELECT
        users.user_id::VARCHAR AS id,
        busiest.share
    FROM busiest
    INNER JOIN users ON busiest.user_index = users.user_index
    WHERE busiest.share >= $share AND busiest.factor >= $factor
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
