-- How many rows each log has for each reason, and what they hold that later steps must allow for: ids that are
-- text, that have an ending such as .0 or a true fraction, and values that are still unread.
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
    bool_or(
        CASE WHEN COLUMNS('(.+)_rest') < ':' THEN regexp_full_match(COLUMNS('(.+)_rest'), '-?\d+[.,]\d+') END
    ) AS "\1_has_fraction",  -- noqa: RF05
    count(time_text) > 0 AS has_unread_times,
    count(coalesce(rating_text, quantity_text, value_text, count_text, position_text)) > 0 AS has_unread_numbers,
    count(weight) < count(*) AS has_unweighed_types,
    bool_or(rating <> floor(rating) OR quantity <> floor(quantity) OR value <> floor(value) OR count <> floor(count))
        AS has_decimal_points
FROM judged_rows
GROUP BY part, reason
ORDER BY part, reason
