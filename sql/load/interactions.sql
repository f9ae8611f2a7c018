-- Collapses the selected events into what each user has done with each item. One row per user and item, unless
-- the user has only returned it.
--   count, weight   the number of choices, and the exact sum of their weights
--   times           those of the choices; of the negative events, if there is no choice
--   rating          the latest, then the highest. One with no time is the oldest
--   value           the exact sum of the revenue, net of returns
--   rejected        seen and not liked
-- reads: selected_events, rejections
-- supplies: later_interactions
WITH collapsed AS (
    SELECT
        user_index,
        item_key,
        count(CASE WHEN is_choice THEN 1 END) AS count,
        sum(if(is_choice, weight, 0)::DECIMAL(18, 6))::DOUBLE AS weight,
        min(CASE WHEN is_choice THEN time END) AS first_time,
        max(CASE WHEN is_choice THEN time END) AS last_time,
        max(CASE WHEN is_choice THEN position END) AS last_position,
        min(CASE WHEN NOT is_choice THEN time END) AS first_refusal,
        max(CASE WHEN NOT is_choice THEN time END) AS last_refusal,
        arg_max(rating, (coalesce(epoch_us(time), position, '-infinity'::DOUBLE), rating)) AS rating,
        max(CASE WHEN rating IS NOT NULL THEN time END) AS rating_time,
        sum(value::DECIMAL(18, 6))::DOUBLE AS value
    FROM selected_events
    WHERE user_index >= $first_user AND user_index < $end_user
    GROUP BY user_index, item_key
)

SELECT
    collapsed.user_index,
    collapsed.item_key,
    collapsed.count,
    collapsed.weight,
    if($has_rejection AND collapsed.count = 0, collapsed.first_refusal, collapsed.first_time) AS first_time,
    if($has_rejection AND collapsed.count = 0, collapsed.last_refusal, collapsed.last_time) AS last_time,
    collapsed.last_position,
    collapsed.rating,
    collapsed.rating_time,
    collapsed.value,
    rejections.user_index IS NOT NULL AS rejected
FROM collapsed
LEFT JOIN rejections ON collapsed.user_index = rejections.user_index AND collapsed.item_key = rejections.item_key
WHERE NOT ($has_rejection AND coalesce(rejections.has_only_returns, FALSE))
