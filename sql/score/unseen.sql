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

-- The join below copies a head of the baseline for each profile, so heads come in lengths that double.
needs AS (
    SELECT
        wanted.*,
        heads.gaps,
        1 << ceil(log2($top + coalesce(len(heads.gaps), 0)))::INTEGER AS length
    FROM wanted
    LEFT JOIN heads ON wanted.profile = heads.profile
),

lengths AS (
    SELECT DISTINCT
        era,
        length
    FROM needs
),

sequences AS (
    SELECT
        lengths.era,
        lengths.length,
        list(item_order.item ORDER BY item_order.place) AS items
    FROM item_order
    INNER JOIN lengths ON item_order.era = lengths.era AND item_order.place < lengths.length
    WHERE item_order.place < $top + $longest_history
    GROUP BY lengths.era, lengths.length
)

SELECT
    needs.profile,
    list_select(
        sequences.items,
        list_transform(
            range(least($top, $item_count - needs.barred)),
            lambda n: 1 + n + coalesce(len(list_filter(needs.gaps, lambda gap: gap <= n)), 0)
        )
    ) AS items
FROM needs
INNER JOIN sequences ON needs.era = sequences.era AND needs.length = sequences.length;
