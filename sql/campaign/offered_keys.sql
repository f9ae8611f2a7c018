-- The scored items that are on offer and were not sent before. One row per user and item.
-- reads: tried_keys, offered_items, sent_pairs
SELECT
    tried_keys.user_index,
    offered_items.shelf,
    tried_keys.key
FROM tried_keys
INNER JOIN offered_items ON tried_keys.item = offered_items.item
ANTI JOIN (
    SELECT * FROM sent_pairs
    WHERE sent_pairs.profile BETWEEN $first AND $last
) AS sent ON tried_keys.user_index = sent.user_index AND tried_keys.item = sent.item;
