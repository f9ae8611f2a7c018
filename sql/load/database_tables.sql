-- The tables and views of an attached database. One row each.
SELECT
    table_schema,
    table_name
FROM information_schema.tables
WHERE table_catalog = $database
ORDER BY table_schema, table_name
