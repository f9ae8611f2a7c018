-- An input's fields as trimmed text, with NULL for an empty one. Ids of typed sources keep their spaces,
-- and those stored as floats or decimals lose a fraction of zero.
-- Grain: a row of the input. Parameters: $typed (whether the source stores column types).
WITH texts AS (
    SELECT
        COLUMNS('^field_')::VARCHAR,
        regexp_matches(typeof(field_user), '^(DOUBLE|FLOAT|DECIMAL)') AS user_is_float,
        regexp_matches(typeof(field_item), '^(DOUBLE|FLOAT|DECIMAL)') AS item_is_float,
        CASE
            WHEN $typed OR field_item::VARCHAR >= '!' THEN FALSE
            ELSE trim(concat(*COLUMNS('^cell_')), e' \t\n') = ''
        END AS is_blank
    FROM fields
),

trimmed AS (
    SELECT
        *,
        -- Trimming is slow, so it is done only where the first or last character calls for it.
        CASE
            WHEN
                COLUMNS('^field_(.+)') NOT BETWEEN '!' AND '~'
                OR suffix(COLUMNS('^field_(.+)'), ' ')
                OR suffix(COLUMNS('^field_(.+)'), chr(9))
                OR suffix(COLUMNS('^field_(.+)'), chr(160))
                THEN nullif(trim(COLUMNS('^field_(.+)'), e' \t\n' || chr(160)), '')
            ELSE COLUMNS('^field_(.+)')
        END AS "\1"  -- noqa: RF05
    FROM texts
)

SELECT
    CASE
        WHEN user_is_float AND contains(field_user, 'e+')
            THEN error('an id is too large for a float: ' || field_user)
        WHEN user_is_float THEN nullif(regexp_replace(field_user, '\.0+$', ''), 'nan')
        WHEN $typed AND user IS NOT NULL THEN field_user
        ELSE user
    END AS user_id,
    CASE
        WHEN item_is_float AND contains(field_item, 'e+')
            THEN error('an id is too large for a float: ' || field_item)
        WHEN item_is_float THEN nullif(regexp_replace(field_item, '\.0+$', ''), 'nan')
        WHEN $typed AND item IS NOT NULL THEN field_item
        ELSE item
    END AS item_id,
    time,
    rating,
    quantity,
    event,
    name,
    category,
    is_blank
FROM trimmed
