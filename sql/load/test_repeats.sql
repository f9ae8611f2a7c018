-- How many test rows have a pair that is in the log too.
-- Grain: one row. Parameters: $log_parts (inputs from this number on are test files).
WITH pairs AS NOT MATERIALIZED (
    SELECT
        kept_rows.part >= $log_parts AS is_test,  -- noqa: RF02
        user_keys.key AS user_index,
        item_keys.key AS item_key
    FROM kept_rows
    INNER JOIN user_keys ON kept_rows.user_id = user_keys.written
    INNER JOIN item_keys ON kept_rows.item_id = item_keys.written
)

SELECT count(*) AS rows
FROM pairs AS tested
SEMI JOIN pairs AS logged
    ON tested.user_index = logged.user_index AND tested.item_key = logged.item_key AND NOT logged.is_test
WHERE tested.is_test
