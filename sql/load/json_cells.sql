-- The objects of a JSON file with every value as text, so that long ids keep their digits.
-- Grain: an object. Parameters: $path, $columns.
SELECT *  -- noqa: AM04
FROM read_json(
    $path, columns = $columns, format = 'auto', records = TRUE, compression = 'uncompressed',
    hive_partitioning = FALSE
)
