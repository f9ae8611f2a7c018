-- The scored items that are on offer and were not sent before. One row per user and item.
-- reads: final_scores, offered_items, sent_pairs
SELECT
    final_scores.user_index,
    offered_items.shelf,
    list_key(final_scores.tier, final_scores.points, final_scores.item, $span) AS key
FROM final_scores
INNER JOIN offered_items ON final_scores.item = offered_items.item
ANTI JOIN (
    SELECT * FROM sent_pairs
    WHERE sent_pairs.profile BETWEEN $first AND $last
) AS sent ON final_scores.user_index = sent.user_index AND final_scores.item = sent.item;
