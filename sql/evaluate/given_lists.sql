-- Another model's lists, as they were given: each user's first $top different items. One row per user and rank.
-- An item that the log lacks keeps its place. Ties go to the lower item id.
-- reads: matched_rows
-- supplies: all_given_lists
WITH once AS (
    SELECT
        user_index,
        user_id,
        item_key,
        item_id,
        max(merit) AS merit
    FROM matched_rows
    GROUP BY user_index, user_id, item_key, item_id
)

SELECT
    $contender::VARCHAR AS contender,
    * EXCLUDE (merit),
    row_number() OVER (PARTITION BY user_id ORDER BY merit DESC, item_key ASC NULLS LAST, item_id ASC)::INTEGER AS rank
FROM once
QUALIFY rank <= $top;
