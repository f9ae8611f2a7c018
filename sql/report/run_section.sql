-- What made this database. One row.
-- The commands, notes and settings can hold user ids, so only their public forms are taken.
SELECT
    * EXCLUDE (command, evaluation_command, notes, settings, evaluation_settings),
    held_out_rows / evaluated_users AS held_out_per_user,
    json_merge_patch(settings -> '$.setting.similarity', settings -> '$.setting') AS parameters
FROM cf.run;
