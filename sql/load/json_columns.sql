-- The keys of a JSON file. All of it is read, since a rating or time may first appear late.
-- One row per key.
-- reads: json_objects
WITH all_keys AS (
    SELECT unnest(json_keys(json)) AS key FROM json_objects
)

SELECT DISTINCT key
FROM all_keys
WHERE key <> ''
ORDER BY key
LIMIT $most_keys
