"""The analyst's DuckDB file: claiming it, and publishing into it."""
