-- Whether the data is just what the database holds. The checksums are made
-- here and now for both sides, and never stored: hash() differs between releases of DuckDB. One row.
-- reads: events, users, items, earlier_events, earlier_users, earlier_items
WITH both_events AS (
    SELECT
        *,
        1 AS sign
    FROM events
    UNION ALL BY NAME
    SELECT
        *,
        -1 AS sign
    FROM earlier_events
),

checksums AS (
    SELECT
        sum(
            sign * hash(hash(
                user_index, item_key, time, position, order_id, quantity, value, count, weight, rating, event,
                segment, is_choice
            ))::HUGEINT
        ) AS checksum
    FROM both_events
    UNION ALL
    SELECT
        (SELECT sum(hash(hash(user_index, user_id::VARCHAR))) FROM users)
        - (SELECT sum(hash(hash(user_index, user_id::VARCHAR))) FROM earlier_users) AS checksum
    UNION ALL
    SELECT
        (SELECT sum(hash(hash(item_key, item_id::VARCHAR, name, category, catalogue_place))) FROM items)
        - (SELECT sum(hash(hash(item_key, item_id::VARCHAR, name, category, catalogue_place))) FROM earlier_items)
            AS checksum
)

SELECT bool_and(checksum = 0) AS is_same FROM checksums
