-- A seeded $share of the known interactions. One row per user and item.
-- reads: interactions, thinning_order
-- supplies: fitted
SELECT interactions.*
FROM interactions
SEMI JOIN thinning_order
    ON
        interactions.user_index = thinning_order.user_index
        AND interactions.item_key = thinning_order.item_key
        AND thinning_order.draw < $share;
