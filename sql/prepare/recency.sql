-- How much each item has been chosen of late. One row per half-life, era and item that was chosen by then.
-- recent = Σ 0.5^(age / half-life), over the item's choosers, each at their last time.
-- For an earlier era, choices are summed up to the next era and then carried forward, so each is read once.
-- reads: tastes, eras, ranked_items
WITH choices AS NOT MATERIALIZED (
    SELECT
        item_key,
        last_time
    FROM tastes
    WHERE strength > 0 AND last_time IS NOT NULL
),

earlier_eras AS (
    SELECT * FROM eras
    WHERE era > 0
),

steps AS (
    SELECT
        given.half_life,
        earlier_eras.time,
        choices.item_key,
        exact_sum(pow(0.5, epoch(earlier_eras.time - choices.last_time) / 86400 / given.half_life)) AS recent
    FROM choices
    ASOF INNER JOIN earlier_eras ON choices.last_time < earlier_eras.time
    CROSS JOIN unnest($half_lives::DOUBLE[]) AS given (half_life)
    WHERE $has_eras
    GROUP BY ALL
),

summed AS (
    SELECT
        given.half_life,
        0 AS era,
        choices.item_key,
        exact_sum(pow(0.5, greatest(0, epoch($latest::TIMESTAMP - choices.last_time)) / 86400 / given.half_life))
            AS recent
    FROM choices
    CROSS JOIN unnest($half_lives::DOUBLE[]) AS given (half_life)
    GROUP BY ALL
    UNION ALL
    SELECT
        steps.half_life,
        earlier_eras.era,
        steps.item_key,
        exact_sum(steps.recent * pow(0.5, epoch(earlier_eras.time - steps.time) / 86400 / steps.half_life)) AS recent
    FROM steps
    INNER JOIN earlier_eras ON steps.time <= earlier_eras.time
    -- After 64 half-lives, nothing is left to round.
    WHERE epoch(earlier_eras.time - steps.time) / 86400 < 64 * steps.half_life
    GROUP BY ALL
)

SELECT
    summed.half_life,
    summed.era,
    ranked_items.item,
    summed.recent
FROM summed
INNER JOIN ranked_items ON summed.item_key = ranked_items.item_key;
