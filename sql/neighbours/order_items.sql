-- What was chosen together. One row per order and item that its user liked.
-- reads: selected_events, tastes, ranked_items
SELECT DISTINCT
    dense_rank() OVER (ORDER BY selected_events.user_index, selected_events.order_key)::INTEGER AS basket,
    ranked_items.item
FROM selected_events
SEMI JOIN tastes
    ON
        selected_events.user_index = tastes.user_index
        AND selected_events.item_key = tastes.item_key
        AND tastes.strength > 0
INNER JOIN ranked_items ON selected_events.item_key = ranked_items.item_key
WHERE selected_events.is_choice AND selected_events.order_key IS NOT NULL;
