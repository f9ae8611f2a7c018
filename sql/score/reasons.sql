-- Why an item is on a list: one of the user's own liked items. One row per user and item that has a reason.
-- It is the item with the largest vote. Where none voted, it is the own item that is nearest to the recommended one,
-- among those that three or more users chose with it. Ties go to the lower index.
-- reads: places, item_voters, nearest_items, reason_links
WITH links AS (
    SELECT
        entity AS own_item,
        neighbour AS item,
        CASE WHEN $vote = 'frequency' THEN 1 ELSE points END AS points,
        TRUE AS is_vote
    FROM nearest_items
    WHERE $by_items AND rank <= $item_k
    UNION ALL
    SELECT
        neighbour AS own_item,
        entity AS item,
        points,
        FALSE AS is_vote
    FROM reason_links
    WHERE NOT $votes_alone AND common >= 3
),

pairs AS (
    SELECT
        places.user_index,
        places.item,
        item_voters.voter,
        item_voters.weight
    FROM places
    INNER JOIN item_voters ON places.user_index = item_voters.user_index
    WHERE item_voters.weight > 0 OR NOT $votes_alone
)

SELECT
    pairs.user_index,
    pairs.item,
    arg_max(
        pairs.voter,
        (links.is_vote, links.points * CASE WHEN links.is_vote THEN pairs.weight ELSE 1 END, -pairs.voter)
    ) AS because
FROM pairs
INNER JOIN links ON pairs.voter = links.own_item AND pairs.item = links.item
WHERE pairs.weight > 0 OR NOT links.is_vote
GROUP BY pairs.user_index, pairs.item;
