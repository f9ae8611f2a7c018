-- Where each held-out item stands in a baseline's list: its place, less the barred items before it.
-- One row per profile and item.
-- reads: targets, histories, wanted, item_order
WITH mixed AS (
    SELECT
        profile,
        item,
        0 AS is_barred
    FROM targets
    UNION ALL
    SELECT
        profile,
        item,
        1 AS is_barred
    FROM histories
    SEMI JOIN wanted ON histories.profile = wanted.profile
    WHERE NOT $repeats OR strength = 0
),

once_each AS (
    SELECT
        profile,
        item,
        max(is_barred) AS is_barred
    FROM mixed
    GROUP BY profile, item
)

SELECT
    once_each.profile,
    once_each.item,
    item_order.place,
    (1 + item_order.place - sum(once_each.is_barred) OVER (PARTITION BY once_each.profile ORDER BY item_order.place))
    ::INTEGER AS filled_rank
FROM once_each
INNER JOIN wanted ON once_each.profile = wanted.profile
INNER JOIN item_order ON once_each.item = item_order.item AND wanted.era = item_order.era
QUALIFY once_each.is_barred = 0;
