-- The rows that become events. One row per event.
-- reads: joint_rows, repeated_rows
SELECT joint_rows.*
FROM joint_rows
ANTI JOIN repeated_rows ON joint_rows.row_id = repeated_rows.row_id
