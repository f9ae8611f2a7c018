-- As row_tally, for the catalogue. One row per reason.
-- reads: judged_catalogue
SELECT
    reason,
    count(*) AS rows,
    count(item_number) < count(*) AS item_is_text,
    bool_or(regexp_full_match(item_rest, $parted_digits)) AS item_has_marks
FROM judged_catalogue
GROUP BY reason
