-- What the schema cf of the current database holds. One row per table, view and macro.
WITH objects AS (
    SELECT
        'TABLE' AS kind,
        database_name,
        schema_name,
        table_name AS name,
        comment
    FROM duckdb_tables()
    UNION ALL
    SELECT
        'VIEW' AS kind,
        database_name,
        schema_name,
        view_name AS name,
        comment
    FROM duckdb_views()
    WHERE NOT internal
    UNION ALL
    SELECT
        if(function_type = 'macro', 'MACRO', 'MACRO TABLE') AS kind,
        database_name,
        schema_name,
        function_name AS name,
        comment
    FROM duckdb_functions()
    WHERE NOT internal
)

SELECT DISTINCT
    kind,
    name,
    comment
FROM objects
WHERE database_name = $database AND lower(schema_name) = 'cf';
