-- With --extend-with-rules, for users with fewer than $short scored items: each scored item (`voter`) gives each
-- of its neighbours the rule's confidence. One row per user, voter and item that is neither scored nor barred.
-- reads: scores, rule_links, ranked_items, barred
-- supplies: extra_votes
WITH short AS (
    SELECT
        user_index,
        item
    FROM scores
    SEMI JOIN (
        SELECT counted.user_index FROM scores AS counted
        GROUP BY counted.user_index
        HAVING count(*) < $short
    ) AS few ON scores.user_index = few.user_index
)

SELECT
    short.user_index,
    rule_links.neighbour AS item,
    ceil(rule_links.common / greatest(1, ranked_items.popularity) * $share_unit) AS points,
    -1 - short.item AS via,
    short.item AS voter
FROM rule_links
INNER JOIN short ON rule_links.entity = short.item
INNER JOIN ranked_items ON short.item = ranked_items.item
ANTI JOIN short AS scored ON short.user_index = scored.user_index AND rule_links.neighbour = scored.item
ANTI JOIN barred ON short.user_index = barred.user_index AND rule_links.neighbour = barred.item
WHERE rule_links.rank <= $item_k;
