-- The pairs whose last word is no: a negative event, or a return of all that had been bought. Going back from the
-- latest event, a pair is still liked if the units bought ever outnumber those returned. So a return cancels only
-- earlier purchases, a negative event cancels all, and at one moment a choice comes before either.
-- One row per user and item.
-- reads: selected_events
WITH negatives AS (
    SELECT
        user_index,
        item_key
    FROM selected_events
    WHERE NOT is_choice AND user_index >= $first_user AND user_index < $end_user
),

balances AS (
    SELECT
        selected_events.user_index,
        selected_events.item_key,
        is_choice,
        count(*) OVER since = 1 AS is_latest,
        count(*) FILTER (WHERE NOT is_choice AND NOT coalesce(quantity < 0, FALSE)) OVER since AS refusals,
        sum(try_cast(quantity AS DECIMAL(18, 6))) OVER since AS units
    FROM selected_events
    SEMI JOIN negatives
        ON selected_events.user_index = negatives.user_index AND selected_events.item_key = negatives.item_key
    WINDOW since AS (
        PARTITION BY selected_events.user_index, selected_events.item_key
        -- With no time, a choice is the oldest event and a return the latest.
        ORDER BY
            time IS NULL AND position IS NULL AND NOT is_choice DESC,
            time DESC NULLS LAST, position DESC NULLS LAST, is_choice ASC
        ROWS UNBOUNDED PRECEDING
    )
)

SELECT
    user_index,
    item_key,
    bool_and(NOT is_choice AND refusals = 0) AS has_only_returns
FROM balances
GROUP BY user_index, item_key
HAVING NOT bool_or(is_choice AND (is_latest OR (refusals = 0 AND coalesce(units > 0, FALSE))))
