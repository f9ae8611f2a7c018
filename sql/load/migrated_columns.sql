-- Which columns the events of a format 1 database fill, and on which sides its ids have fractions. One row.
-- reads: earlier_choices, earlier_users, earlier_items
SELECT
    TRUE AS part,
    count(first_time) > 0 AS time,
    count(rating) > 0 AS rating,
    bool_or(weight <> count) AS weight,
    (SELECT bool_or(regexp_full_match(user_id::VARCHAR, '-?\d+[.,]\d+')) FROM earlier_users) AS user_has_fraction,
    (SELECT bool_or(regexp_full_match(item_id::VARCHAR, '-?\d+[.,]\d+')) FROM earlier_items) AS item_has_fraction
FROM earlier_choices
