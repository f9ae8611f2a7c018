-- One input's rows, each with the reason it is left out: 0 kept, 1 blank, 2 repeated header, 3 no user,
-- 4 no item, 5 quantity of zero or less, 6 event weight of zero, 7 skipped user, 8 skipped item. A value
-- with one plain meaning is read here; any other stays in its `_text` column, to be settled against the
-- whole column or refused.
-- Selecting `user_number` or `item_number` fails at the first kept id that a BIGINT would change.
-- Grain: a row of the input.
-- Parameters: $part, $typed, $user_header and $item_header (NULL without a header); the lists $events,
-- $weights, $skip_users and $skip_items, which may be empty.
-- with: load/field_texts
WITH parsed AS (
    SELECT
        *,
        try_cast(user_id AS BIGINT) AS user_number,
        try_cast(item_id AS BIGINT) AS item_number,
        CASE
            WHEN time LIKE '____-__-_____:__:__' OR time LIKE '____-__-__' THEN try_cast(time AS TIMESTAMP)
            WHEN strlen(time) IN (9, 10, 13) AND try_cast(time AS BIGINT)::VARCHAR = time
                THEN make_timestamp(try_cast(time AS BIGINT) * if(strlen(time) = 13, 1000, 1000000))
            -- Zone names are left out: DuckDB would take BST for Bangladesh.
            WHEN regexp_full_match(time, '\d{4}-\d\d-\d\d([ T][\d:.]+(Z| UTC|[+-][\d:]+)?)?')
                THEN make_timestamp(epoch_us(try_cast(time AS TIMESTAMPTZ)))
        END AS plain_time,
        -- Four characters are too few for a thousands mark.
        CASE
            WHEN ($typed OR strlen(rating) <= 4) AND abs(try_cast(rating AS DOUBLE)) < 1e15
                THEN try_cast(rating AS DOUBLE)
        END AS plain_rating,
        -- Only the sign matters, so marks of any kind can go.
        coalesce(
            CASE WHEN quantity < ':' THEN try_cast(quantity AS DOUBLE) END,
            try_cast(regexp_replace(
                regexp_replace(quantity, '[.,''’\pZ]', '', 'g'), '^(?:\((\d+)\)|(\d+)-|−(\d+))$', '-\1\2\3'
            ) AS BIGINT)
        ) AS amount,
        list_extract(
            $weights::DECIMAL(18, 6)[], list_position($events::VARCHAR[], lower(coalesce(event, '')))
        ) AS weight
    FROM field_texts
),

judged AS (
    SELECT
        *,
        CASE
            WHEN user_id IS NULL THEN if(is_blank, 1, 3)
            WHEN item_id IS NULL THEN 4
            WHEN user_id = $user_header AND item_id = $item_header THEN 2
            WHEN amount <= 0 THEN 5
            WHEN len($events::VARCHAR[]) > 0 AND weight = 0 THEN 6
            WHEN len($skip_users::VARCHAR[]) > 0 AND list_contains($skip_users::VARCHAR[], user_id) THEN 7
            WHEN len($skip_items::VARCHAR[]) > 0 AND list_contains($skip_items::VARCHAR[], item_id) THEN 8
            ELSE 0
        END::UTINYINT AS reason
    FROM parsed
)

SELECT
    $part::INTEGER AS part,
    reason,
    user_id,
    item_id,
    CASE
        WHEN user_number::VARCHAR = user_id OR reason > 0 THEN user_number
        ELSE error('user ids are text')
    END AS user_number,
    CASE
        WHEN item_number::VARCHAR = item_id OR reason > 0 THEN item_number
        ELSE error('item ids are text')
    END AS item_number,
    plain_time AS time,
    CASE WHEN plain_time IS NULL THEN time END AS time_text,
    plain_rating AS rating,
    CASE WHEN plain_rating IS NULL THEN rating END AS rating_text,
    CASE WHEN amount IS NULL THEN quantity END AS quantity_text,
    weight,
    CASE WHEN weight IS NULL THEN coalesce(event, '') END AS event_text,
    name,
    category
FROM judged
