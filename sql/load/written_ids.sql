-- The different ids of the new inputs and of the database, with the number that each would be if its marks were
-- thousands marks: 1001 for 1,001. One row per side, spelling and kind of source.
-- reads: kept_rows, judged_catalogue, earlier_user_ids, earlier_item_ids
WITH every_id AS (
    SELECT DISTINCT
        unnest(['user', 'item']) AS side,
        unnest([user_number, item_number]) AS number,
        unnest([user_rest, item_rest]) AS rest,
        if(list_contains($typed_parts::INTEGER[], part), 'typed', 'text') AS source
    FROM kept_rows
    UNION ALL
    SELECT
        'item' AS side,
        item_number AS number,
        item_rest AS rest,
        if($typed_catalogue, 'typed', 'text') AS source
    FROM judged_catalogue
    WHERE reason = 0
    UNION ALL
    SELECT
        'user' AS side,
        user_number AS number,
        user_rest AS rest,
        'stored' AS source
    FROM earlier_user_ids
    UNION ALL
    SELECT
        'item' AS side,
        item_number AS number,
        item_rest AS rest,
        'stored' AS source
    FROM earlier_item_ids
)

SELECT DISTINCT
    side,
    source,
    number,
    if(number IS NULL, rest, NULL) AS text,
    CASE WHEN regexp_full_match(text, $marked_id) THEN regexp_replace(text, $id_marks, '', 'g')::BIGINT END AS unmarked
FROM every_id
