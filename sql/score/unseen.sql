-- The first $top items of a baseline that each profile may be offered. One row per `wanted` profile.
-- If `gap` free places lie below a barred one, the n-th free place (from 0) is n plus the number of gaps up to n,
-- so only the head of a history is ever read.
-- reads: wanted, histories, item_order
-- supplies: filling
WITH gaps AS (
    SELECT
        wanted.profile,
        item_order.place + 1 - row_number() OVER (PARTITION BY wanted.profile ORDER BY item_order.place) AS gap
    FROM histories
    INNER JOIN wanted ON histories.profile = wanted.profile
    INNER JOIN item_order ON histories.item = item_order.item AND wanted.era = item_order.era
    WHERE
        (NOT $repeats OR histories.strength = 0)
        AND item_order.place < $top + $longest_history
        AND item_order.place < $top + wanted.barred
    QUALIFY gap < $top
),

heads AS (
    SELECT
        profile,
        list(gap) AS gaps
    FROM gaps
    GROUP BY profile
),

sequences AS (
    SELECT
        era,
        list(item ORDER BY place) AS items
    FROM item_order
    WHERE place < $top + $longest_history
    GROUP BY era
)

SELECT
    wanted.profile,
    list_select(
        sequences.items,
        list_transform(
            range(least($top, $item_count - wanted.barred)),
            lambda n: 1 + n + coalesce(len(list_filter(heads.gaps, lambda gap: gap <= n)), 0)
        )
    ) AS items
FROM wanted
INNER JOIN sequences ON wanted.era = sequences.era
LEFT JOIN heads ON wanted.profile = heads.profile;
