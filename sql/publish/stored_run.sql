-- cf.run, from the JSON in $run. One row.
SELECT
    unnest(
        from_json(
            $run,
            '{"format_version": "INTEGER", "cfduck_version": "VARCHAR", "command": "VARCHAR",
            "input": "VARCHAR[]", "columns": "MAP(VARCHAR, VARCHAR)", "rows_read": "BIGINT",
            "rows_kept": "BIGINT", "users": "BIGINT", "items": "BIGINT", "interactions": "BIGINT",
            "loaded_at": "TIMESTAMP", "evaluation_command": "VARCHAR", "evaluation_settings": "VARCHAR",
            "split": "VARCHAR", "training_rows": "BIGINT", "held_out_rows": "BIGINT",
            "evaluated_users": "BIGINT", "cold_users": "BIGINT",
            "evaluated_top": "INTEGER", "evaluated_at": "TIMESTAMP", "evaluation_is_stale": "BOOLEAN",
            "method": "VARCHAR", "similarity": "VARCHAR", "k": "INTEGER", "vote": "VARCHAR", "top": "INTEGER",
            "settings": "VARCHAR", "fitted_at": "TIMESTAMP", "notes": "VARCHAR[]",
            "protocol": "VARCHAR", "horizon_days": "DOUBLE", "choosing_users": "BIGINT",
            "repeats": "BOOLEAN", "trend": "DOUBLE", "fallback": "VARCHAR", "public_notes": "VARCHAR[]",
            "public_command": "VARCHAR", "public_evaluation_command": "VARCHAR",
            "seconds": "MAP(VARCHAR, DOUBLE)", "reading": "VARCHAR",
            "added_rows": "BIGINT", "added_users": "BIGINT", "added_items": "BIGINT"}'
        )
    );
