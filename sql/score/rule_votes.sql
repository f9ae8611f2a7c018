-- Votes through association rules, for profiles with fewer than $short scored items: each scored item
-- (`voter`) gives each of its neighbours the rule's confidence. One row per profile, voter and new item.
WITH short AS (
    SELECT
        profile,
        item
    FROM scores
    SEMI JOIN (
        SELECT counted.profile FROM scores AS counted
        GROUP BY counted.profile
        HAVING count(*) < $short
    ) AS few ON scores.profile = few.profile
)

SELECT
    short.profile,
    nearest_items.neighbour AS item,
    ceil(nearest_items.common / ranked_items.popularity * $share_unit) AS points,
    'rule' AS side,
    short.item AS voter
FROM nearest_items
INNER JOIN short ON nearest_items.entity = short.item
INNER JOIN ranked_items ON short.item = ranked_items.item
ANTI JOIN short AS scored ON short.profile = scored.profile AND nearest_items.neighbour = scored.item
WHERE nearest_items.rank <= $item_k;
