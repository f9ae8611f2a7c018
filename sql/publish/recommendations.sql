-- cf.recommendations. One row per user and rank. A negative key marks an item that a rule added.
WITH places AS (
    SELECT
        users.user_id,
        unnest(lists.items) AS item,
        unnest(lists.keys) AS key,
        generate_subscripts(lists.items, 1)::INTEGER AS rank,
        users.user_index
    FROM members
    INNER JOIN users ON members.user_index = users.user_index
    INNER JOIN lists ON members.profile = lists.profile
)

SELECT
    places.user_id,
    places.rank,
    items.item_id,
    items.name,
    coalesce((places.key & ((1::BIGINT << 62) - 1)) // $span / if(places.key < 0, $share_unit, $score_unit), 0)
        AS score,
    CASE WHEN places.key IS NULL THEN 'fallback' WHEN places.key < 0 THEN 'rules' ELSE 'neighbours' END AS source
FROM places
INNER JOIN ranked_items ON places.item = ranked_items.item
INNER JOIN items ON ranked_items.item_key = items.item_key
ORDER BY places.user_index, places.rank;
