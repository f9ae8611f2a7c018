-- The rows of a Parquet file. A folder named like `user=9` must not become a column.
-- Grain: a row of the file. Parameters: $path.
SELECT *  -- noqa: AM04
FROM read_parquet($path, hive_partitioning = FALSE)
