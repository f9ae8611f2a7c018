-- The new rows and the stored events alike, under the ids that they will be stored with. An id's ending, such as
-- the .0 of 17850.0, is kept beside it, since a later file may show that it was meant. One row per row of a log.
--   value  = the line's revenue, or its unit price * its quantity; negative for a return or a negative event
--   weight = the event type's weight * the count
-- reads: settled_rows, earlier_events, earlier_user_ids, earlier_item_ids
WITH priced_rows AS NOT MATERIALIZED (
    SELECT
        *,
        list_extract($has_prices::BOOLEAN[], part - $first_part + 1) AS is_priced
    FROM settled_rows
),

both_rows AS NOT MATERIALIZED (
    SELECT
        row_id,
        part,
        user_number,
        user_rest,
        item_number,
        item_rest,
        time,
        position,
        order_id,
        quantity,
        CASE
            WHEN quantity < 0 OR weight < 0 THEN -abs(value * if(is_priced, coalesce(quantity, 1), 1))
            ELSE value * if(is_priced, coalesce(quantity, 1), 1)
        END AS value,
        count,
        weight * coalesce(count, 1) AS weight,
        rating,
        event,
        segment,
        name,
        category,
        priced_rows.weight > 0 AND coalesce(quantity, 1) > 0 AND coalesce(count, 1) > 0 AS is_choice,
        part >= $first_test_part AS is_test
    FROM priced_rows
    UNION ALL BY NAME
    SELECT
        earlier_events.* EXCLUDE (user_index, item_key, user_ending, item_ending),
        earlier_user_ids.user_number,
        earlier_item_ids.item_number,
        coalesce(earlier_user_ids.user_rest, earlier_events.user_ending) AS user_rest,
        coalesce(earlier_item_ids.item_rest, earlier_events.item_ending) AS item_rest
    FROM earlier_events
    INNER JOIN earlier_user_ids ON earlier_events.user_index = earlier_user_ids.user_index
    INNER JOIN earlier_item_ids ON earlier_events.item_key = earlier_item_ids.item_key
)

SELECT
    * EXCLUDE (user_number, user_rest, item_number, item_rest, value, weight, rating),
    $user_spelling AS user_id,
    $item_spelling AS item_id,
    CASE WHEN user_number IS NOT NULL AND NOT $exact_users THEN user_rest END AS user_ending,
    CASE WHEN item_number IS NOT NULL AND NOT $exact_items THEN item_rest END AS item_ending,
    -- To six places and within a DECIMAL(18, 6), so that sums are exact.
    CASE WHEN abs(value) < 1e12 THEN round(value * 1e6) / 1e6 END AS value,
    round(least(weight, 999999999999) * 1e6) / 1e6 AS weight,
    if(len($unrated::DOUBLE[]) > 0 AND list_contains($unrated::DOUBLE[], rating), NULL, rating) AS rating
FROM both_rows
