-- As score/tops, and with what the exact ranks need: how the candidates fall between the keys of the scored
-- goals, and between the indexes of the unscored ones. One row per profile from $first to $last.
WITH keyed AS MATERIALIZED (
    SELECT * FROM candidates
),

bins AS (
    SELECT
        batch.profile,
        coalesce(list(keyed.key) FILTER (WHERE keyed.key IS NOT NULL), []) AS goal_keys,
        coalesce(list(batch.item) FILTER (WHERE keyed.key IS NULL), []) AS goal_items
    FROM keyed
    RIGHT JOIN (
        SELECT * FROM goals
        WHERE goals.profile BETWEEN $first AND $last
    ) AS batch ON keyed.profile = batch.profile AND keyed.item = batch.item
    GROUP BY batch.profile
),

-- Joining the bins to a list per profile is much cheaper than joining them to every candidate.
gathered AS (
    SELECT
        profile,
        list(key) AS all_keys
    FROM keyed
    GROUP BY profile
),

binned AS (
    SELECT
        bins.*,
        unnest(gathered.all_keys) AS key
    FROM gathered
    INNER JOIN bins ON gathered.profile = bins.profile
)

SELECT
    $setting::INTEGER AS setting,
    profile,
    max(key, $top) AS keys,
    histogram(key, goal_keys) AS by_key,
    histogram((~key & ($span - 1))::INTEGER, goal_items) AS by_item
FROM binned
GROUP BY profile;
