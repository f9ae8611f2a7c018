-- The fields that need no cleaning, read at once: ids that are just a whole number, and times and numbers that the
-- input stores as such. Every other field becomes text. Most rows of a large log need nothing more.
-- One row per row of the input.
-- reads: fields
WITH cast_ids AS (
    SELECT
        *,
        CASE
            WHEN typeof(COLUMNS('^field_(user|item)')) IN ('BIGINT', 'INTEGER')
                THEN try_cast(COLUMNS('^field_(user|item)') AS BIGINT)
            WHEN
                COLUMNS('^field_(user|item)')::VARCHAR < ':'
                AND NOT suffix(COLUMNS('^field_(user|item)')::VARCHAR, '.0')
                THEN try_cast(COLUMNS('^field_(user|item)')::VARCHAR AS BIGINT)
        END AS "cast_\1"  -- noqa: RF05
    FROM fields
),

at_once AS (
    SELECT
        *,
        CASE
            WHEN typeof(field_user) IN ('BIGINT', 'INTEGER') OR cast_user::VARCHAR = field_user::VARCHAR THEN cast_user
        END AS plain_user,
        CASE
            WHEN typeof(field_item) IN ('BIGINT', 'INTEGER') OR cast_item::VARCHAR = field_item::VARCHAR THEN cast_item
        END AS plain_item,
        CASE
            WHEN
                typeof(COLUMNS('^field_(rating|quantity|value|count|position)')) IN ('BIGINT', 'INTEGER', 'DOUBLE')
                AND abs(try_cast(COLUMNS('^field_(rating|quantity|value|count|position)') AS DOUBLE)) < 1e15
                THEN try_cast(COLUMNS('^field_(rating|quantity|value|count|position)') AS DOUBLE)
        END AS "plain_\1",  -- noqa: RF05
        CASE
            WHEN
                typeof(field_time) = 'TIMESTAMP' AND field_clock IS NULL
                AND isfinite(try_cast(field_time AS TIMESTAMP))
                THEN try_cast(field_time AS TIMESTAMP)
        END AS plain_time
    FROM cast_ids
)

SELECT
    COLUMNS('^plain_'),
    CASE WHEN plain_user IS NULL THEN field_user::VARCHAR END AS field_user,
    CASE WHEN plain_item IS NULL THEN field_item::VARCHAR END AS field_item,
    CASE WHEN plain_time IS NULL THEN field_time::VARCHAR END AS field_time,
    CASE WHEN plain_rating IS NULL THEN field_rating::VARCHAR END AS field_rating,
    CASE WHEN plain_quantity IS NULL THEN field_quantity::VARCHAR END AS field_quantity,
    CASE WHEN plain_value IS NULL THEN field_value::VARCHAR END AS field_value,
    CASE WHEN plain_count IS NULL THEN field_count::VARCHAR END AS field_count,
    CASE WHEN plain_position IS NULL THEN field_position::VARCHAR END AS field_position,
    COLUMNS('^field_(clock|order|event|segment|name|category)')::VARCHAR,
    regexp_matches(typeof(COLUMNS('^field_(user|item)')), '^(DOUBLE|FLOAT|DECIMAL)') AS "\1_is_float",  -- noqa: RF05
    CASE typeof(COLUMNS('^field_(user|item)'))
        WHEN 'DOUBLE' THEN abs(nullif(try_cast(COLUMNS('^field_(user|item)') AS DOUBLE), 'nan')) >= pow(2, 53)
        WHEN 'FLOAT' THEN abs(nullif(try_cast(COLUMNS('^field_(user|item)') AS DOUBLE), 'nan')) >= pow(2, 24)
    END AS "\1_is_rounded",  -- noqa: RF05
    CASE
        WHEN $typed OR at_once.field_item::VARCHAR >= '!' THEN FALSE
        ELSE trim(concat(*COLUMNS('^cell_')), e' \t\n') = ''
    END AS is_blank
FROM at_once
