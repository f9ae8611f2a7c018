-- One log's rows, each with the reason it is left out: 0 kept, 1 blank, 2 repeated header, 3 no user, 4 no item,
-- 5 quantity of zero, 6 event weight of zero, 7 count of zero. A value with one plain meaning is read here; any
-- other stays in its `_text` column, to be settled against the whole column or refused.
-- One row per row of the input.
-- reads: split_ids
-- supplies: written_rows
WITH cast_texts AS (
    SELECT
        *,
        CASE
            WHEN time_text IS NULL THEN plain_time
            WHEN time_text LIKE '____-__-_____:__:__' OR time_text LIKE '____-__-__'
                THEN try_cast(time_text AS TIMESTAMP)
            WHEN strlen(time_text) IN (9, 10, 13) AND try_cast(time_text AS BIGINT)::VARCHAR = time_text
                THEN make_timestamp(try_cast(time_text AS BIGINT) * if(strlen(time_text) = 13, 1000, 1000000))
            -- Zone names are left out: DuckDB would take BST for Bangladesh.
            WHEN regexp_full_match(time_text, '\d{4}-\d\d-\d\d([ T][\d:.]+(Z| UTC|[+-][\d:]+)?)?')
                THEN make_timestamp(epoch_us(try_cast(time_text AS TIMESTAMPTZ)))
        END AS time,
        -- The point in 1.234 may be a thousands mark.
        CASE
            WHEN $typed OR COLUMNS('^(rating|quantity|value|count|position)_text') NOT LIKE '%.___'
                THEN try_cast(COLUMNS('^(rating|quantity|value|count|position)_text') AS DOUBLE)
        END AS "read_\1",  -- noqa: RF05
        coalesce(
            list_extract($event_weights::DOUBLE[], list_position($event_types::VARCHAR[], coalesce(event, ''))),
            CASE
                WHEN list_contains($negative_types, translate(event, '_- ', '')) THEN -1
                WHEN len($event_types::VARCHAR[]) = 0 THEN 1
            END
        ) AS weight
    FROM split_ids
),

parsed AS (
    SELECT
        *,
        coalesce(plain_rating, CASE WHEN abs(read_rating) < 1e15 THEN read_rating END) AS rating,
        coalesce(plain_quantity, CASE WHEN abs(read_quantity) < 1e15 THEN read_quantity END) AS quantity,
        coalesce(plain_value, CASE WHEN abs(read_value) < 1e15 THEN read_value END) AS value,
        coalesce(plain_count, CASE WHEN abs(read_count) < 1e15 THEN read_count END) AS count,
        coalesce(plain_position, CASE WHEN abs(read_position) < 1e15 THEN read_position END) AS position
    FROM cast_texts
)

SELECT
    $part::INTEGER AS part,
    CASE
        WHEN user_number IS NULL AND user_id IS NULL THEN if(is_blank, 1, 3)
        WHEN item_number IS NULL AND item_id IS NULL THEN 4
        -- A row of units under the header has a dash where there is no unit.
        WHEN (user_id = $user_header AND item_id = $item_header) OR (user_id = '-' AND item_id = '-') THEN 2
        WHEN if(quantity IS NULL, regexp_full_match(quantity_text, '-?0[.,]0+'), quantity = 0) THEN 5
        WHEN weight = 0 THEN 6
        WHEN if(count IS NULL, regexp_full_match(count_text, '-?0[.,]0+'), count = 0) THEN 7
        ELSE 0
    END::UTINYINT AS reason,
    user_number,
    user_rest,
    item_number,
    item_rest,
    time,
    rating,
    quantity,
    value,
    count,
    position,
    CASE WHEN time IS NULL THEN time_text END AS time_text,
    CASE WHEN rating IS NULL THEN rating_text END AS rating_text,
    CASE WHEN quantity IS NULL THEN quantity_text END AS quantity_text,
    CASE WHEN value IS NULL THEN value_text END AS value_text,
    CASE WHEN count IS NULL THEN count_text END AS count_text,
    CASE WHEN position IS NULL THEN position_text END AS position_text,
    order_id,
    event,
    weight,
    segment,
    name,
    category
FROM parsed
