-- Accuracy against the part of the catalogue that the test's lists show. One row per setting that was measured on
-- as many users as the chosen one, since more users see more items.
-- `is_widest` marks the setting that shows most items and is not clearly behind the chosen one.
SELECT
    *,
    row_number() OVER (
        ORDER BY chosen OR (k IS NOT NULL AND behind_low <= 0) DESC, items_shown DESC, chosen DESC, setting ASC
    ) = 1 AS is_widest
FROM cf.sweep
WHERE
    users = (
        SELECT picked.users FROM cf.sweep AS picked
        WHERE picked.chosen
    )
ORDER BY setting;
