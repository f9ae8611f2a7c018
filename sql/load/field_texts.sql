-- An input's fields as text, with NULL for an empty one. Ids of typed sources keep their spaces, and
-- those stored as floats or decimals lose a fraction of zero.
-- Grain: a row of the input. Parameters: $typed (whether the source stores column types).
WITH texts AS (
    SELECT
        COLUMNS(*)::VARCHAR,
        regexp_matches(typeof("user"), '^(DOUBLE|FLOAT|DECIMAL)') AS user_is_float,
        regexp_matches(typeof(item), '^(DOUBLE|FLOAT|DECIMAL)') AS item_is_float
    FROM fields
),

trimmed AS (
    -- Trimming is slow, so it is done only where the first or last character asks for it.
    SELECT
        texts."user" AS exact_user,
        texts.item AS exact_item,
        user_is_float,
        item_is_float,
        CASE
            WHEN COLUMNS(* EXCLUDE (user_is_float, item_is_float)) < '!'
                OR suffix(COLUMNS(* EXCLUDE (user_is_float, item_is_float)), ' ')
                THEN nullif(trim(COLUMNS(* EXCLUDE (user_is_float, item_is_float))), '')
            ELSE COLUMNS(* EXCLUDE (user_is_float, item_is_float))
        END AS '\0'
    FROM texts
)

SELECT
    CASE
        WHEN user_is_float THEN nullif(regexp_replace("user", '\.0+$', ''), 'nan')
        WHEN $typed AND "user" IS NOT NULL THEN exact_user
        ELSE "user"
    END AS user_text,
    CASE
        WHEN item_is_float THEN nullif(regexp_replace(item, '\.0+$', ''), 'nan')
        WHEN $typed AND item IS NOT NULL THEN exact_item
        ELSE item
    END AS item_text,
    time,
    rating,
    quantity,
    event,
    name,
    category
FROM trimmed
