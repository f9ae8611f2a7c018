-- As row_tally, for the catalogue. One row per reason.
-- reads: judged_catalogue
SELECT
    reason,
    count(*) AS rows,
    count(item_number) < count(*) AS item_is_text,
    bool_or(regexp_full_match(item_rest, '-?\d+[.,]\d+')) AS item_has_fraction
FROM judged_catalogue
GROUP BY reason
