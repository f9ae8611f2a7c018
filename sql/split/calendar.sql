-- One row: the first and the latest time of the choices.
-- A stray time far beyond the rest, such as a mistyped year, is not taken for the start or the end of the log.
-- reads: selected_events
WITH days AS (
    SELECT
        time::DATE AS day,
        min(time) AS earliest,
        max(time) AS latest,
        count(*) AS choices
    FROM selected_events
    WHERE is_choice AND time IS NOT NULL
    GROUP BY ALL
),

running AS (
    SELECT
        day,
        sum(choices) OVER (ORDER BY day) / sum(choices) OVER () AS reached
    FROM days
),

bulk AS (
    SELECT
        min(day) FILTER (WHERE reached > 0.01) AS first_day,
        min(day) FILTER (WHERE reached >= 0.99) AS last_day,
        (last_day - first_day + 30)::INTEGER AS leeway
    FROM running
)

SELECT
    min(days.earliest) AS earliest,
    max(days.latest) AS latest
FROM days
INNER JOIN bulk ON days.day BETWEEN bulk.first_day - bulk.leeway AND bulk.last_day + bulk.leeway;
