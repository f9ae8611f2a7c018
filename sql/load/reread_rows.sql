-- The kept rows, with their remaining times and numbers read in the way that fits their input.
-- One row per kept row.
-- reads: kept_rows, time_readings, number_readings
-- supplies: settled_rows
WITH read_times AS (
    SELECT
        part,
        text,
        readings[$date_order] AS time
    FROM time_readings
),

read_numbers AS NOT MATERIALIZED (
    SELECT DISTINCT
        part,
        text,
        coalesce(if(list_contains($comma_parts::INTEGER[], part), with_comma, NULL), with_point, with_comma) AS number
    FROM number_readings
)

SELECT
    kept_rows.* REPLACE (
        coalesce(kept_rows.time, read_times.time) AS time,
        coalesce(kept_rows.rating, as_rating.number) AS rating,
        coalesce(kept_rows.quantity, as_quantity.number) AS quantity,
        coalesce(kept_rows.value, as_value.number) AS value,
        coalesce(kept_rows.count, as_count.number) AS count,
        coalesce(kept_rows.position, as_position.number) AS position
    )
FROM kept_rows
LEFT JOIN read_times
    ON $unread_time AND kept_rows.part = read_times.part AND kept_rows.time_text = read_times.text
LEFT JOIN read_numbers AS as_rating
    ON $unread_rating AND kept_rows.part = as_rating.part AND kept_rows.rating_text = as_rating.text
LEFT JOIN read_numbers AS as_quantity
    ON $unread_quantity AND kept_rows.part = as_quantity.part AND kept_rows.quantity_text = as_quantity.text
LEFT JOIN read_numbers AS as_value
    ON $unread_value AND kept_rows.part = as_value.part AND kept_rows.value_text = as_value.text
LEFT JOIN read_numbers AS as_count
    ON $unread_count AND kept_rows.part = as_count.part AND kept_rows.count_text = as_count.text
LEFT JOIN read_numbers AS as_position
    ON $unread_position AND kept_rows.part = as_position.part AND kept_rows.position_text = as_position.text
