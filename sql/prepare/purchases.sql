-- How often each user has chosen each item. One row per user and item.
-- orders = the number of orders, or failing those of times, or of rows
-- habit  = Σ 0.5^(age / 100 days) over them
-- reads: selected_events
WITH occasions AS (
    SELECT
        user_index,
        item_key,
        max(time) AS time,
        if(coalesce(order_key, epoch(max(time)), max(position)) IS NULL, count(*), 1) AS orders
    FROM selected_events
    WHERE is_choice
    GROUP BY user_index, item_key, order_key, if(order_key IS NULL, coalesce(epoch(time), position), NULL)
)

SELECT
    user_index,
    item_key,
    least(sum(orders), 16384)::FLOAT AS orders,
    least(
        exact_sum(least(orders, 16384) * pow(0.5, greatest(0, epoch($latest::TIMESTAMP - time)) / 86400 / 100)), 16384
    )::FLOAT AS habit
FROM occasions
GROUP BY user_index, item_key;
