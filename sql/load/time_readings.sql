-- Each time that staging left unread, read day first, month first and year first. `readings` holds the three
-- results in UTC, NULL where that order does not fit. One row per input and text.
-- reads: kept_rows, missing_words
WITH time_texts AS (
    SELECT
        part,
        time_text AS text,
        regexp_full_match(time_text, '-?\d+([.,]\d+)?([eE]\+?\d\d?)?') AS is_number
    FROM kept_rows
    WHERE lower(time_text) NOT IN (SELECT missing_words.word FROM missing_words)
    GROUP BY part, time_text
),

numeric_times AS (
    SELECT
        text,
        part,
        try_cast(replace(text, ',', '.') AS DECIMAL(38, 12)) AS number,
        -- These two hold only if they hold for every number of the input.
        bool_and(regexp_full_match(text, '(19|20)\d\d[01]\d{3}(\d{4}|\d{6})?(\.0)?')) OVER (PARTITION BY part)
            AS are_digits,
        bool_and(number BETWEEN 20000 AND 80000) OVER (PARTITION BY part) AS are_spreadsheet_days
    FROM time_texts
    WHERE is_number
),

counted_times AS (
    SELECT
        text,
        part,
        CASE
            WHEN are_digits THEN try_strptime(rpad(split_part(text, '.', 1), 14, '0'), '%Y%m%d%H%M%S')
            WHEN are_spreadsheet_days THEN TIMESTAMP '1899-12-30' + to_seconds(round(number * 86400))
            WHEN abs(number) < 1e10 THEN make_timestamp((number * 1000000)::BIGINT)
            WHEN abs(number) < 1e13 THEN make_timestamp((number * 1000)::BIGINT)
            WHEN abs(number) < 1e16 THEN make_timestamp(number::BIGINT)
            WHEN abs(number) < 1e19 THEN make_timestamp((number::HUGEINT // 1000)::BIGINT)
        END AS time
    FROM numeric_times
),

matched AS (
    SELECT
        text,
        part,
        regexp_extract(
            regexp_replace(lower(text), '^(\d{4})(\d\d)(\d\d)[t ](\d\d?):?(\d\d):?(\d\d)?', '\1-\2-\3 \4:\5:\6'),
            '^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?'
            || '(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., 年]+(\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?'
            || '[-/., 月]+(\d{4}|\d\d?)[.日]?'
            || '(?:(?:[ t,]+| at )(\d\d?)[:.](\d\d)(?:[:.](\d\d(?:[.,]\d+)?)?)?\pZ*(?:([ap])\.?m\.?)?)?'
            || ' ?(?:z|utc|gmt)?(?:([+-])(\d\d):?(\d\d)?)?$',
            ['a', 'b', 'c', 'hour', 'minute', 'second', 'half', 'sign', 'zone_hour', 'zone_minute']
        ) AS parts
    FROM time_texts
    WHERE NOT is_number
),

pieces AS (
    SELECT
        text,
        part,
        unnest(parts)  -- noqa: AL03
    FROM matched
),

dated AS (
    SELECT
        text,
        part,
        try_strptime(concat_ws(' ', a, b, c), ['%d %m %y', '%d %m %Y']) AS day_first,
        try_strptime(concat_ws(' ', a, b, c), ['%m %d %y', '%m %d %Y']) AS month_first,
        CASE
            WHEN strlen(a) = 2 AND strlen(c) = 2 AND ($year_first OR text LIKE '__-%')
                THEN try_strptime(concat_ws(' ', a, b, c), '%y %m %d')
        END AS year_first,
        CASE
            WHEN a >= 'a' THEN try_strptime(concat_ws(' ', a[:3], b, c), ['%b %d %y', '%b %d %Y'])
            WHEN strlen(a) = 4 THEN try_strptime(concat_ws(' ', a, b[:3], c), ['%Y %m %d', '%Y %b %d'])
            WHEN b >= 'a' THEN try_strptime(concat_ws(' ', a, b[:3], c), ['%d %b %y', '%d %b %Y'])
        END AS certain,
        try_cast(concat_ws(
            ':',
            CASE
                WHEN half = '' THEN lpad(hour, 2, '0')
                WHEN hour::INTEGER <= 12 THEN (hour::INTEGER % 12 + if(half = 'p', 12, 0))::VARCHAR
                ELSE 'none'
            END,
            lpad(minute, 2, '0'),
            if(second = '', '00', replace(second, ',', '.'))
        ) AS TIME) AS clock,
        if(sign = '-', -1, 1) * (('0' || zone_hour)::INTEGER * 60 + ('0' || zone_minute)::INTEGER) AS zone
    FROM pieces
)

SELECT
    text,
    part,
    [time, time, time] AS readings
FROM counted_times
UNION ALL
SELECT
    text,
    part,
    list_transform(
        [day_first, month_first, year_first],
        LAMBDA day: coalesce(certain, day)::DATE + clock - to_minutes(zone)
    ) AS readings
FROM dated
