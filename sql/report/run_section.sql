-- What made this database. One row.
-- The commands, notes and settings can hold user ids, so only their public forms are taken.
SELECT
    -- Format 1 has no `reading`, so EXCLUDE cannot name it.
    COLUMNS(LAMBDA name: name NOT IN (
        'command', 'evaluation_command', 'notes', 'settings', 'evaluation_settings', 'reading'
    )),
    held_out_rows / evaluated_users AS held_out_per_user,
    json_merge_patch(settings -> '$.setting.similarity', settings -> '$.setting') AS parameters
FROM cf.run;
