-- What made this database, with the size and the period of its data. One row.
SELECT
    run.* EXCLUDE (seconds, fingerprints, digest),
    run.interactions / run.users AS items_per_user,
    run.interactions / run.users / run.items AS density,
    (SELECT min(choices.first_time) FROM cf.choices) AS first_time,
    (SELECT max(choices.last_time) FROM cf.choices) AS last_time
FROM cf.run;
