-- A wide table, with a column for each item, as a log. A cell that is empty or says no is not a choice.
-- One row per user and chosen item: user, item, cell. A user who chose nothing has one row, with no item.
-- reads: fields
WITH row_cells AS (
    SELECT
        field_user,
        list_value(unpack(COLUMNS('^cell_')::VARCHAR)) AS texts
    FROM fields
),

marks AS (
    SELECT
        field_user,
        list_filter(
            list_zip($heads::VARCHAR[], texts),
            LAMBDA mark: mark[1] IS NOT NULL
            AND NOT regexp_full_match(lower(trim(mark[2])), '|0+([.,]0+)?|f|false|n|no|nan?|n/a|null|-|\?')
        ) AS chosen
    FROM row_cells
),

marked AS (
    SELECT
        field_user,
        unnest(if(len(chosen) > 0, chosen, [NULL])) AS mark
    FROM marks
)

SELECT
    field_user AS user,
    mark[1] AS item,
    if(regexp_full_match(lower(trim(mark[2])), 'x|t|true|y|yes'), '1', mark[2]) AS cell
FROM marked
