-- The body of cf.check_model: 1, or an error if the model $given is not this database's. One value.
-- DuckDB looks a macro's tables up in the current database, even in a call such as old.cf.recommend(1). So each macro
-- joins range(cf.check_model(its own id)), whose argument is evaluated as the query is bound: no plan can leave it out.
SELECT CASE
    WHEN $given = $model_id THEN 1
    ELSE error('This macro belongs to another database than the current one. Run USE with its name first.')
END;
