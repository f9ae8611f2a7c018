-- The rows of a Parquet file. A folder named like `user=9` must not overwrite one of its columns.
-- One row per row of the file.
-- supplies: input_cells
SELECT *
FROM read_parquet($path, hive_partitioning = FALSE)
