-- The view cf.item_neighbours. One row per item and neighbour.
SELECT
    own.item_id,
    own.name,
    nearest_items.rank::INTEGER AS rank,
    other.item_id AS neighbour_id,
    other.name AS neighbour_name,
    nearest_items.points / $item_unit AS similarity,
    nearest_items.common
FROM cf.nearest_items
INNER JOIN cf.ranked_items AS own ON nearest_items.entity = own.item
INNER JOIN cf.ranked_items AS other ON nearest_items.neighbour = other.item;
