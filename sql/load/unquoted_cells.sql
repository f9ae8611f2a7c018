-- The rows of a delimited file in which a quote is an ordinary character, unless a pair encloses a whole value.
-- One row per line of the file.
-- reads: csv_cells
-- supplies: input_cells
SELECT
    CASE
        WHEN prefix(COLUMNS(*), '"') AND regexp_full_match(COLUMNS(*), '"([^"]|"")*"')
            THEN replace(COLUMNS(*)[2:-2], '""', '"')
        ELSE COLUMNS(*)
    END AS "\0"  -- noqa: RF05
FROM csv_cells
