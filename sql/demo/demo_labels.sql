-- The demo's names and categories, as a catalogue would give them. One row per item.
-- reads: items
-- supplies: labels
SELECT
    item_key,
    NULL::VARCHAR AS item_ending,
    name,
    category,
    0::BIGINT AS rows,
    TRUE AS is_listed
FROM items
