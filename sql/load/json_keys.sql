-- The keys of a JSON file. All of it is read, since a rating or time may first appear late.
-- Grain: a key. Parameters: $path, $most.
WITH keys AS (
    SELECT unnest(json_keys(json)) AS key
    FROM read_json_objects($path, format = 'auto', compression = 'uncompressed', hive_partitioning = FALSE)
)

SELECT DISTINCT key
FROM keys
WHERE key <> ''
ORDER BY key
LIMIT $most
