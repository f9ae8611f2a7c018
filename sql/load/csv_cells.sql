-- The rows of a delimited file as text. Nothing is left to the sniffer, which can misread silently.
-- One row per row of the file.
-- supplies: input_cells
SELECT *
FROM read_csv(
    $path, columns = $columns, delim = $delimiter, skip = $skip, header = FALSE, auto_detect = FALSE,
    quote = $quote, escape = $escape, comment = '', compression = 'none', hive_partitioning = FALSE
)
