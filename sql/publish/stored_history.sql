-- cf.history, from the JSON in $entries. One row per command that stored a model, oldest first.
SELECT
    unnest(
        from_json(
            $entries,
            '[{"fit": "INTEGER", "fitted_at": "TIMESTAMP", "command": "VARCHAR", "method": "VARCHAR",
            "similarity": "VARCHAR", "k": "INTEGER", "trend": "DOUBLE", "top": "INTEGER",
            "rows_kept": "BIGINT", "users": "BIGINT", "items": "BIGINT", "interactions": "BIGINT",
            "outcome": "VARCHAR", "baseline": "VARCHAR", "recall": "DOUBLE", "baseline_recall": "DOUBLE",
            "gain": "DOUBLE", "gain_low": "DOUBLE", "gain_high": "DOUBLE",
            "changed_share": "DOUBLE", "new_share": "DOUBLE"}]'
        ),
        recursive := TRUE
    );
