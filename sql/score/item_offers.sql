-- What each item passes on to those who have it. One row per item (`via`) and each of its $item_k neighbours.
-- weight = the similarity in $item_unit, or one whole unit by $vote, * popularity^-$delta * $scale.
SELECT
    nearest_items.entity AS via,
    nearest_items.neighbour AS item,
    if($vote = 'frequency', $item_unit, nearest_items.points)
    * pow(ranked_items.popularity, -$delta) * $scale AS weight
FROM nearest_items
INNER JOIN ranked_items ON nearest_items.neighbour = ranked_items.item
WHERE nearest_items.rank <= $item_k;
