-- The numbers of the logs that staging left unread. One row per such row and role.
-- reads: kept_rows
-- supplies: unread_numbers
SELECT
    part,
    unnest(['rating', 'quantity', 'value', 'count', 'position']) AS role,
    unnest([rating_text, quantity_text, value_text, count_text, position_text]) AS text
FROM kept_rows
WHERE coalesce(rating_text, quantity_text, value_text, count_text, position_text) IS NOT NULL
