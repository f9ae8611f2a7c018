-- What each item passes on to those who have it: its first $item_k neighbours. One row per item (`via`).
-- weight = the similarity in $item_unit, or one whole unit by $vote, times the neighbour's discount.
-- with: score/discounts
SELECT
    offered_neighbours.entity AS via,
    list(offered_neighbours.neighbour) AS items,
    list(CASE WHEN $vote = 'frequency' THEN $item_unit ELSE offered_neighbours.points END * discounts.discount)
        AS weights
FROM offered_neighbours
INNER JOIN discounts ON offered_neighbours.neighbour = discounts.item
WHERE offered_neighbours.rank <= $item_k
GROUP BY offered_neighbours.entity;
