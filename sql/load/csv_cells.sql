-- The rows of a delimited file as text. Nothing is left to the sniffer, which can misread silently.
-- Grain: a row of the file. Parameters: $path, $delimiter, $quote, $skip (rows above the data), $columns.
SELECT *  -- noqa: AM04
FROM read_csv(
    $path, columns = $columns, delim = $delimiter, skip = $skip, header = FALSE, auto_detect = FALSE,
    quote = $quote, escape = $quote, comment = '', compression = 'none', hive_partitioning = FALSE
)
