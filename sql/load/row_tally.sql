-- How many rows each log has for each reason, and what they hold that later steps must allow for: ids that are
-- text, that have an ending such as .0 or marks among their digits, and values that are still unread.
-- One row per input and reason.
-- reads: judged_rows
SELECT
    part,
    reason,
    count(*) AS rows,
    count(user_number) < count(*) AS user_is_text,
    count(item_number) < count(*) AS item_is_text,
    count(user_rest) + count(user_number) > count(*) AS user_has_ending,
    count(item_rest) + count(item_number) > count(*) AS item_has_ending,
    bool_or(CASE WHEN user_number IS NULL AND user_rest < ':' THEN regexp_full_match(user_rest, $parted_digits) END)
        AS user_has_marks,
    bool_or(CASE WHEN item_number IS NULL AND item_rest < ':' THEN regexp_full_match(item_rest, $parted_digits) END)
        AS item_has_marks,
    count(COLUMNS('^(time|rating|quantity|value|count|position)_text')) > 0 AS "has_unread_\1",  -- noqa: RF05
    count(weight) < count(*) AS has_unweighed_types,
    bool_or(rating <> floor(rating) OR quantity <> floor(quantity) OR value <> floor(value) OR count <> floor(count))
        AS has_decimal_points
FROM judged_rows
GROUP BY part, reason
ORDER BY part, reason
