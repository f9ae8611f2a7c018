-- An input's other fields as trimmed text, with NULL for an empty one. Ids of typed sources keep their spaces,
-- and those stored as floats or decimals lose a fraction of zero. A time of day is joined to its date.
-- One row per row of the input.
-- reads: plain_fields
WITH trimmed AS (
    SELECT
        *,
        -- Trimming is slow, so it is done only where the first or last character calls for it.
        CASE
            WHEN COLUMNS('^field_(.+)') IS NULL THEN NULL
            WHEN
                COLUMNS('^field_(.+)') NOT BETWEEN '!' AND '~'
                OR suffix(COLUMNS('^field_(.+)'), ' ')
                OR ($has_odd_spaces AND suffix(COLUMNS('^field_(.+)'), chr(9)))
                OR ($has_odd_spaces AND suffix(COLUMNS('^field_(.+)'), chr(160)))
                THEN nullif(trim(COLUMNS('^field_(.+)'), e' \t\n' || chr(160)), '')
            ELSE COLUMNS('^field_(.+)')
        END AS "\1_text"  -- noqa: RF05
    FROM plain_fields
)

SELECT
    COLUMNS('^plain_'),
    CASE
        WHEN user_is_rounded THEN error('the id ' || field_user || ' is too large to be an exact float')
        WHEN user_is_float THEN nullif(regexp_replace(field_user, '\.0+$', ''), 'nan')
        WHEN user_text IS NULL OR user_text = '(not set)' THEN NULL
        ELSE if($typed, field_user, user_text)
    END AS user_id,
    CASE
        WHEN item_is_rounded THEN error('the id ' || field_item || ' is too large to be an exact float')
        WHEN item_is_float THEN nullif(regexp_replace(field_item, '\.0+$', ''), 'nan')
        WHEN item_text IS NULL OR item_text = '(not set)' THEN NULL
        ELSE if($typed, field_item, item_text)
    END AS item_id,
    CASE
        WHEN
            regexp_matches(clock_text, '^([01]?\d|2[0-3]):[0-5]\d')
            AND regexp_full_match(time_text, '[^:]*[1-9][^:]*([ T]00:00:00(\+00)?)?')
            THEN regexp_replace(time_text, '[ T]00:00:00(\+00)?$', '') || ' ' || clock_text
        ELSE time_text
    END AS time_text,
    rating_text,
    quantity_text,
    value_text,
    count_text,
    position_text,
    CASE
        WHEN suffix(order_text, '.0') OR suffix(order_text, ',0') THEN order_text[:-3]
        WHEN order_text NOT IN ('(not set)', 'nan') THEN order_text
    END AS order_id,
    lower(event_text) AS event,
    -- Labels that look the same must be the same, or one category becomes two.
    replace(nfc_normalize(COLUMNS('^(segment|name|category)_text')), chr(160), ' ') AS "\1",  -- noqa: RF05
    is_blank
FROM trimmed
