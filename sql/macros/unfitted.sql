-- The body of a macro that this database has no answer for, since an empty list would mislead. One row.
-- reads: cf_guard
SELECT TRUE AS rank
FROM cf_guard
WHERE error($lack);
