-- One row: how many orders, or users, the rules are counted in.
-- reads: order_items, profiles
SELECT
    (
        SELECT coalesce(max(order_items.basket), 0) FROM order_items
        WHERE $has_order
    ) + (
        SELECT coalesce(sum(profiles.copies), 0) FROM profiles
        WHERE profiles.liked > 0 AND NOT $has_order
    ) AS baskets;
