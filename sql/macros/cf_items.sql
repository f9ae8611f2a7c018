-- cf.ranked_items under names that no caller's column has. One row per item.
SELECT
    ranked_items.item AS cf_item,
    ranked_items.item_id AS cf_item_id,
    ranked_items.name AS cf_name,
    ranked_items.category AS cf_category,
    ranked_items.place AS cf_place
FROM cf.ranked_items;
