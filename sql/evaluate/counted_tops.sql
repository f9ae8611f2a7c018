-- As score/tops, and with what the exact ranks need: how the candidates fall between the keys of the scored
-- goals, and between the indexes of the unscored ones. One row per profile from $first to $last.
WITH bins AS (
    SELECT
        batch.profile,
        coalesce(list(candidates.key) FILTER (WHERE candidates.key IS NOT NULL), []) AS goal_keys,
        coalesce(list(batch.item) FILTER (WHERE candidates.key IS NULL), []) AS goal_items
    FROM candidates
    RIGHT JOIN (
        SELECT * FROM goals
        WHERE goals.profile BETWEEN $first AND $last
    ) AS batch ON candidates.profile = batch.profile AND candidates.item = batch.item
    GROUP BY batch.profile
)

SELECT
    $setting::INTEGER AS setting,
    candidates.profile,
    max(candidates.key, $top) AS keys,
    histogram(candidates.key, bins.goal_keys) AS by_key,
    histogram(candidates.item, bins.goal_items) AS by_item
FROM candidates
INNER JOIN bins ON candidates.profile = bins.profile
GROUP BY candidates.profile;
