-- The held-out rows, in the terms of the frame. One row per user and item.
-- Their ratings are in `truths`. An item rated below the middle of $low..$high is not `liked`: finding it is no hit.
SELECT
    held_out.user_index,
    members.profile,
    ranked_items.item,
    coalesce(truths.rating >= ($low + $high) / 2, TRUE) AS liked
FROM held_out
INNER JOIN truths ON held_out.user_index = truths.user_index AND held_out.item_key = truths.item_key
INNER JOIN members ON held_out.user_index = members.user_index
INNER JOIN ranked_items ON held_out.item_key = ranked_items.item_key;
