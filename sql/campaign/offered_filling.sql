-- What the fallback adds to each short list, under the same filters and cap. One row per asker who gets anything.
-- It never tries every item: a `taken` item can displace only one of the first `head` places, and lets only one
-- deeper item of its shelf come up.
-- reads: short_askers, histories, sent_pairs, offered_items
WITH barred_pairs AS (
    SELECT
        short_askers.user_index,
        histories.item,
        FALSE AS is_listed
    FROM histories
    INNER JOIN short_askers ON histories.profile = short_askers.profile
    WHERE NOT $repeats OR histories.strength = 0
    UNION ALL
    SELECT
        sent_pairs.user_index,
        sent_pairs.item,
        FALSE AS is_listed
    FROM sent_pairs
    SEMI JOIN short_askers ON sent_pairs.user_index = short_askers.user_index
    UNION ALL
    SELECT
        user_index,
        key_item(unnest(keys), $span) AS item,
        TRUE AS is_listed
    FROM short_askers
),

taken AS (
    SELECT
        barred_pairs.*,
        offered_items.shelf,
        $cap + row_number() OVER (PARTITION BY barred_pairs.user_index, offered_items.shelf) AS next_depth
    FROM barred_pairs
    INNER JOIN offered_items ON barred_pairs.item = offered_items.item
),

reaches AS (
    SELECT
        short_askers.user_index,
        unnest(range($top + count(taken.item))) AS head
    FROM short_askers
    LEFT JOIN taken ON short_askers.user_index = taken.user_index
    GROUP BY short_askers.user_index
),

tried AS (
    SELECT
        reaches.user_index,
        offered_items.item,
        offered_items.shelf,
        offered_items.place
    FROM reaches
    INNER JOIN offered_items ON reaches.head = offered_items.head
    UNION ALL
    SELECT
        taken.user_index,
        offered_items.item,
        offered_items.shelf,
        offered_items.place
    FROM taken
    INNER JOIN offered_items ON taken.shelf = offered_items.shelf AND taken.next_depth = offered_items.depth
),

used AS (
    SELECT
        user_index,
        shelf,
        count(*) AS places
    FROM taken
    WHERE is_listed
    GROUP BY user_index, shelf
),

free AS (
    SELECT tried.*
    FROM tried
    ANTI JOIN taken ON tried.user_index = taken.user_index AND tried.item = taken.item
    LEFT JOIN used ON tried.user_index = used.user_index AND tried.shelf = used.shelf
    QUALIFY
        $cap IS NULL
        OR row_number() OVER (PARTITION BY tried.user_index, tried.shelf ORDER BY tried.place)
        <= $cap - coalesce(used.places, 0)
)

SELECT
    user_index,
    arg_min(item, place, $top) AS items
FROM free
GROUP BY user_index;
