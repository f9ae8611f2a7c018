-- An input's fields as trimmed text, with NULL for an empty one. Ids of typed sources keep their spaces,
-- and those stored as floats or decimals lose a fraction of zero.
-- Grain: a row of the input. Parameters: $typed (whether the source stores column types).
WITH texts AS (
    SELECT
        COLUMNS('^field_')::VARCHAR,
        regexp_matches(typeof(field_user), '^(DOUBLE|FLOAT|DECIMAL)') AS user_is_float,
        regexp_matches(typeof(field_item), '^(DOUBLE|FLOAT|DECIMAL)') AS item_is_float,
        CASE typeof(field_user)
            WHEN 'DOUBLE' THEN abs(nullif(try_cast(field_user AS DOUBLE), 'nan')) >= pow(2, 53)
            WHEN 'FLOAT' THEN abs(nullif(try_cast(field_user AS DOUBLE), 'nan')) >= pow(2, 24)
        END AS user_is_rounded,
        CASE typeof(field_item)
            WHEN 'DOUBLE' THEN abs(nullif(try_cast(field_item AS DOUBLE), 'nan')) >= pow(2, 53)
            WHEN 'FLOAT' THEN abs(nullif(try_cast(field_item AS DOUBLE), 'nan')) >= pow(2, 24)
        END AS item_is_rounded,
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
        WHEN user_is_rounded THEN error('the id ' || field_user || ' is too large to be an exact float')
        WHEN user_is_float THEN nullif(regexp_replace(field_user, '\.0+$', ''), 'nan')
        WHEN $typed AND user IS NOT NULL THEN field_user
        ELSE user
    END AS user_id,
    CASE
        WHEN item_is_rounded THEN error('the id ' || field_item || ' is too large to be an exact float')
        WHEN item_is_float THEN nullif(regexp_replace(field_item, '\.0+$', ''), 'nan')
        WHEN $typed AND item IS NOT NULL THEN field_item
        ELSE item
    END AS item_id,
    time,
    rating,
    quantity,
    event,
    -- Labels that look the same must be the same, or one category becomes two.
    replace(nfc_normalize(name), chr(160), ' ') AS name,
    replace(nfc_normalize(category), chr(160), ' ') AS category,
    is_blank
FROM trimmed
