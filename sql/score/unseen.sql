-- The first $top items that each `wanted` profile has not seen: by index, and by popularity.
-- One row per profile and order. If `gap` unseen places lie below a seen one, the n-th unseen place (from 0)
-- is n plus the number of gaps up to n, so only the head of a history is ever read.
WITH orders AS (
    SELECT
        'fallback' AS baseline,
        item,
        item AS place
    FROM ranked_items
    UNION ALL
    SELECT
        'popular' AS baseline,
        item,
        popular_place AS place
    FROM ranked_items
    WHERE $with_popular
),

gaps AS (
    SELECT
        orders.baseline,
        wanted.profile,
        orders.place + 1
        - row_number() OVER (PARTITION BY orders.baseline, wanted.profile ORDER BY orders.place) AS gap
    FROM histories
    INNER JOIN wanted ON histories.profile = wanted.profile
    INNER JOIN orders ON histories.item = orders.item
    WHERE orders.place < $top + wanted.seen
    QUALIFY gap < $top
),

heads AS (
    SELECT
        baseline,
        profile,
        list(gap) AS gaps
    FROM gaps
    GROUP BY baseline, profile
),

sequences AS (
    SELECT
        baseline,
        list(item ORDER BY place) AS items
    FROM orders
    WHERE place < $top + $longest_history
    GROUP BY baseline
)

SELECT
    sequences.baseline,
    wanted.profile,
    list_select(
        sequences.items,
        list_transform(
            range(least($top, $item_count - wanted.seen)),
            lambda n: 1 + n + coalesce(len(list_filter(heads.gaps, lambda gap: gap <= n)), 0)
        )
    ) AS items
FROM wanted
CROSS JOIN sequences
LEFT JOIN heads ON wanted.profile = heads.profile AND sequences.baseline = heads.baseline;
