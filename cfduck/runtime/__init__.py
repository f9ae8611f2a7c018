"""What runs the SQL: the graph of files, the composer, the engine and the executors."""
