-- The ids of a file that refers to a log, such as the stock or another model's lists. One row per filled row.
-- Each id is there as it was written, and as what it may stand for: 17850.0 for 17850, and an export's '007 for 007.
-- `unmarked` is 1001 for 1,001. Such an id `says_thousands`, 1.5 says the opposite, and 1.000 says nothing.
-- `merit` is a score or a rank. One with no plain meaning stays in `merit_text`.
-- reads: split_ids
-- supplies: given_ids
WITH merits AS (
    SELECT
        *,
        coalesce(position_text, rating_text) AS written_merit,
        -- The point in 1.234 may be a thousands mark.
        coalesce(
            plain_position,
            plain_rating,
            CASE WHEN $typed OR written_merit NOT LIKE '%.___' THEN try_cast(written_merit AS DOUBLE) END
        ) AS merit
    FROM split_ids
)

SELECT
    coalesce(user_number || coalesce(user_rest, ''), user_rest) AS user_text,
    coalesce(user_number::VARCHAR, if(prefix(user_rest, ''''), user_rest[2:], NULL)) AS user_meant,
    coalesce(item_number || coalesce(item_rest, ''), item_rest) AS item_text,
    coalesce(item_number::VARCHAR, if(prefix(item_rest, ''''), item_rest[2:], NULL)) AS item_meant,
    CASE
        WHEN NOT $typed AND regexp_full_match(COLUMNS('^(user|item)_rest'), $marked_id)
            THEN regexp_replace(COLUMNS('^(user|item)_rest'), $id_marks, '', 'g')
    END AS "\1_unmarked",  -- noqa: RF05
    CASE
        WHEN regexp_full_match(COLUMNS('^(user|item)_rest'), '-?\d{1,3}\.000') THEN NULL
        WHEN regexp_full_match(COLUMNS('^(user|item)_rest'), $marked_id) THEN TRUE
        WHEN regexp_full_match(COLUMNS('^(user|item)_rest'), '-?\d+[.,]\d+') THEN FALSE
    END AS "\1_says_thousands",  -- noqa: RF05
    merit,
    CASE WHEN merit IS NULL THEN written_merit END AS merit_text,
    $has_ranks AS is_rank,
    $part::INTEGER AS part
FROM merits
WHERE
    coalesce(user_text, item_text, if(is_blank, NULL, '')) IS NOT NULL
    AND (user_text = $user_header OR item_text = $item_header) IS NOT TRUE;
