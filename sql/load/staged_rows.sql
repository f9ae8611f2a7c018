-- One input's rows, each with the reason it is left out: 0 kept, 1 blank, 2 repeated header, 3 no user,
-- 4 no item, 5 quantity of zero or less, 6 event weight of zero. A value with one plain meaning is read
-- here; any other stays in its `_text` column, to be settled against the whole column or refused.
-- Grain: a row of the input.
-- Parameters: $part, $user_header, $item_header, $typed, $weighted, $events, $weights.
-- with: load/field_texts
WITH parsed AS (
    SELECT
        *,
        CASE
            WHEN time LIKE '____-__-__%' AND time NOT LIKE '%M' AND time NOT LIKE '%m'
                THEN CASE
                    WHEN strlen(time) <= 19 AND strlen(time) IN (10, 16, 19) AND NOT contains(time, '+')
                        THEN try_cast(time AS TIMESTAMP)
                    ELSE try_cast(time AS TIMESTAMPTZ)::TIMESTAMP
                END
            WHEN contains(time, '.') THEN NULL
            WHEN strlen(time) IN (9, 10) THEN make_timestamp(try_cast(time AS UINTEGER)::BIGINT * 1000000)
            WHEN strlen(time) = 13 AND time < '5' THEN try(make_timestamp_ms(try_cast(time AS BIGINT)))
        END AS plain_time,
        CASE
            WHEN ($typed OR strlen(rating) <= 4) AND rating < ':' AND rating NOT LIKE '-i%'
                THEN try_cast(rating AS DOUBLE)
        END AS plain_rating,
        -- Only the sign matters, so marks of any kind can go.
        coalesce(
            CASE WHEN quantity < ':' THEN try_cast(quantity AS DOUBLE) END,
            try_cast(regexp_replace(
                regexp_replace(quantity, '[.,''’\pZ]', '', 'g'), '^(?:\((\d+)\)|(\d+)-|−(\d+))$', '-\1\2\3'
            ) AS BIGINT)
        ) AS amount,
        CASE
            WHEN $weighted THEN ($weights::DECIMAL(18, 6)[])[list_position($events::VARCHAR[], lower(coalesce(event, '')))]
        END AS weight
    FROM field_texts
)

SELECT
    $part::INTEGER AS part,
    CASE
        WHEN user_text IS NULL
            THEN CASE
                WHEN coalesce(item_text, time, rating, quantity, event, name) IS NULL AND NOT $typed THEN 1
                ELSE 3
            END
        WHEN item_text IS NULL THEN 4
        WHEN user_text = $user_header AND item_text = $item_header THEN 2
        WHEN amount <= 0 THEN 5
        WHEN weight = 0 THEN 6
        ELSE 0
    END::UTINYINT AS reason,
    user_text,
    item_text,
    plain_time AS time,
    CASE WHEN plain_time IS NULL THEN time END AS time_text,
    plain_rating AS rating,
    CASE WHEN plain_rating IS NULL THEN rating END AS rating_text,
    CASE WHEN amount IS NULL THEN quantity END AS quantity_text,
    weight,
    CASE WHEN weight IS NULL THEN coalesce(event, '') END AS event_text,
    name,
    category
FROM parsed
