-- One row, or an error if the schema cf in use holds another model than the one that this macro was stored with.
-- DuckDB looks a macro's tables up in the current database, even in a call such as old.cf.recommend(1).
-- A table function's argument is evaluated while the query is bound, so no plan can leave this out.
SELECT TRUE AS cf_is_own
FROM range(CASE
    WHEN cf.model_id() = $model_id THEN 1
    ELSE error('This macro belongs to another database than the current one. Run USE with its name first.')
END);
