-- The demo's names and categories, as a catalogue would give them. One row per item.
SELECT
    item_key,
    name,
    category,
    0::BIGINT AS rows,
    TRUE AS is_listed
FROM items;
