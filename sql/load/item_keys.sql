-- The key of each item id as written.
-- Grain: a distinct text. Parameters: $exact.
-- with: load/item_spellings as spellings, load/id_keys
SELECT * FROM id_keys
