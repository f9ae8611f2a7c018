-- The body of a macro that this database has no answer for, since an empty list would mislead. One row.
SELECT TRUE AS rank
FROM range(cf.check_model($model_id))
WHERE error($lack);
