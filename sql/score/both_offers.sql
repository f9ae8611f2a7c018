-- The offers of users and of items, each with the total of its weights. One row per user or item.
-- reads: user_offers, item_offers
-- supplies: offers
WITH both_kinds AS (
    SELECT * FROM user_offers
    UNION ALL
    SELECT * FROM item_offers
)

SELECT
    *,
    list_sum(list_sort(weights)) AS total
FROM both_kinds;
