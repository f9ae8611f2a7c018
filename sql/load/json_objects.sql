-- The objects of a JSON file as they are written, whether one a line or all in an array.
-- One row per object.
SELECT CASE WHEN prefix(json, '{') THEN json ELSE error('a row is not an object') END AS json
FROM read_json_objects($path, format = 'auto', compression = 'uncompressed', hive_partitioning = FALSE)
