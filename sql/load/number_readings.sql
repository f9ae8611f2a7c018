-- Each number that was left unread, read with a decimal point and with a decimal comma. A reading is NULL
-- where that mark cannot read it. Currency signs go, and (2) and 2- are negative, as accountants write them.
-- One row per input, role and text.
-- reads: unread_numbers, missing_words
WITH distinct_texts AS (
    SELECT DISTINCT *
    FROM unread_numbers
    WHERE lower(text) NOT IN (SELECT missing_words.word FROM missing_words)
),

bare AS (
    SELECT
        *,
        regexp_replace(
            regexp_replace(
                translate(text, '０１２３４５６７８９．，－', '0123456789.,-'),
                '[''’\pZ\p{Sc}]|^[A-Z]{3}\b|\b[A-Z]{3}$', '', 'g'
            ),
            '^(?:\((.+)\)|(.+)-|−(.+))$',
            '-\1\2\3'
        ) AS digits
    FROM distinct_texts
)

SELECT
    part,
    role,
    text,
    CASE
        WHEN regexp_full_match(digits, '[+-]?([1-9]\d{0,2}(,\d\d)*(,\d{3})+|\d{0,15})(\.\d*)?([eE][+-]?\d\d?)?')
            THEN try_cast(replace(digits, ',', '') AS DOUBLE)
    END AS with_point,
    CASE
        WHEN regexp_full_match(digits, '[+-]?([1-9]\d{0,2}(\.\d{3})+|\d{0,15})(,\d*)?([eE][+-]?\d\d?)?')
            THEN try_cast(replace(replace(digits, '.', ''), ',', '.') AS DOUBLE)
    END AS with_comma
FROM bare
