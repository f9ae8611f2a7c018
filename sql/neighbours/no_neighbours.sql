-- A side that is not fitted. No rows.
-- supplies: nearest_users, nearest_items, item_rules
SELECT
    NULL::INTEGER AS entity,
    NULL::SMALLINT AS rank,
    NULL::INTEGER AS via,
    NULL::INTEGER AS neighbour,
    NULL::INTEGER AS points,
    NULL::INTEGER AS common
WHERE FALSE;
