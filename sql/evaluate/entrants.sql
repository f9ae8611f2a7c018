-- The contenders, from the JSON in $contender_list: the chosen setting, each rival, and any compared model.
-- One row per contender.
SELECT
    unnest(
        from_json(
            $contender_list,
            '[{"setting": "INTEGER", "contender": "VARCHAR", "title": "VARCHAR", "kind": "VARCHAR",
            "half_life": "DOUBLE"}]'
        ),
        recursive := TRUE
    );
