-- Events that collapse to just the interactions of a format 1 database: as many as each pair's count, one at its
-- first time, one with its rating at that rating's time, and the rest at its last time. They share its weight.
-- One row per event.
-- reads: earlier_choices
-- supplies: earlier_events
WITH repeated_choices AS (
    SELECT
        *,
        unnest(range(count)) AS nth,
        round(weight * 1e6)::HUGEINT AS millionths,
        CASE
            WHEN rating IS NULL THEN NULL
            WHEN rating_time = first_time THEN 0
            WHEN rating_time = last_time THEN count - 1
            ELSE least(1, count - 1)
        END AS rated
    FROM earlier_choices
)

SELECT
    user_index,
    item_key,
    -1 AS part,
    CASE WHEN nth = rated THEN rating_time WHEN nth = 0 THEN first_time ELSE last_time END AS time,
    CASE WHEN nth = rated THEN rating END AS rating,
    (millionths // count + if(nth = 0, millionths % count, 0)) / 1e6 AS weight
FROM repeated_choices
