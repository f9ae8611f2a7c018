-- The rows that become events. One row per event.
-- reads: all_rows, repeated_rows
SELECT all_rows.*
FROM all_rows
ANTI JOIN repeated_rows ON all_rows.row_id = repeated_rows.row_id
