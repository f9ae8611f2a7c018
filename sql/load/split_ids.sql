-- Each id in two parts: the whole number that it is, if any, and the rest of its text. 17850.0 has the rest .0,
-- and 007 is all rest. Numbers are far cheaper to group and join than text, and the two parts lose nothing.
-- A column that is text by its type has no such endings. One row per row of the input.
-- reads: field_texts
WITH stems AS (
    SELECT
        *,
        CASE
            WHEN COLUMNS('^(user|item)_id') IS NULL OR COLUMNS('^(user|item)_id') >= ':' THEN NULL
            WHEN $typed THEN COLUMNS('^(user|item)_id')
            WHEN
                suffix(COLUMNS('^(user|item)_id'), '.0') OR suffix(COLUMNS('^(user|item)_id'), ',0')
                THEN COLUMNS('^(user|item)_id')[:-3]
            WHEN
                suffix(COLUMNS('^(user|item)_id'), '.00') OR suffix(COLUMNS('^(user|item)_id'), ',00')
                THEN COLUMNS('^(user|item)_id')[:-4]
            ELSE COLUMNS('^(user|item)_id')
        END AS "\1_stem"  -- noqa: RF05
    FROM field_texts
),

cast_stems AS (
    SELECT
        *,
        try_cast(COLUMNS('^(.+)_stem') AS BIGINT) AS "\1_cast"  -- noqa: RF05
    FROM stems
),

whole_ids AS (
    SELECT
        *,
        coalesce(plain_user, CASE WHEN user_cast::VARCHAR = user_stem THEN user_cast END) AS user_number,
        coalesce(plain_item, CASE WHEN item_cast::VARCHAR = item_stem THEN item_cast END) AS item_number
    FROM cast_stems
)

SELECT
    *,
    CASE
        WHEN user_number IS NULL THEN user_id
        WHEN strlen(user_id) > strlen(user_stem) THEN user_id[strlen(user_stem) + 1:]
    END AS user_rest,
    CASE
        WHEN item_number IS NULL THEN item_id
        WHEN strlen(item_id) > strlen(item_stem) THEN item_id[strlen(item_stem) + 1:]
    END AS item_rest
FROM whole_ids
