-- What the panel's lists must find. One row per user and held-out item.
-- An item rated below the middle of the scale is not `liked`: finding it is no hit. One that did not exist yet has no
-- index, and counts as missed.
-- reads: held_out, panel, members, ranked_items
SELECT
    held_out.user_index,
    members.profile,
    panel.round,
    ranked_items.item,
    held_out.value,
    coalesce(held_out.rating >= ($low + $high) / 2, TRUE) AS liked
FROM held_out
INNER JOIN panel ON held_out.user_index = panel.user_index
INNER JOIN members ON held_out.user_index = members.user_index
LEFT JOIN ranked_items ON held_out.item_key = ranked_items.item_key;
