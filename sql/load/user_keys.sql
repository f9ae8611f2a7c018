-- The key of each user id as written.
-- Grain: a distinct text. Parameters: $exact.
-- with: load/user_spellings as spellings, load/id_keys
SELECT * FROM id_keys
