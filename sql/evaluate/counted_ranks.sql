-- As `ranks`, and with what exact mean ranks need: how the candidates fall between the keys of the scored goals, and
-- between the fallback places of the unscored ones. One row per setting and user who has a score.
-- reads: final_scores, goals, askers, item_order
-- supplies: tops
WITH keyed AS MATERIALIZED (
    SELECT
        setting,
        user_index,
        item,
        list_key(tier, points, item, $span) AS key
    FROM final_scores
),

batch_goals AS (
    SELECT
        goals.*,
        unnest($settings) AS setting
    FROM goals
    WHERE goals.profile BETWEEN $first AND $last
),

bins AS (
    SELECT
        batch_goals.setting,
        batch_goals.user_index,
        list(keyed.key) FILTER (WHERE keyed.key IS NOT NULL) AS goal_keys,
        list(batch_goals.place) FILTER (WHERE keyed.key IS NULL) AS goal_places
    FROM keyed
    RIGHT JOIN batch_goals
        ON
            keyed.user_index = batch_goals.user_index
            AND keyed.item = batch_goals.item
            AND keyed.setting = batch_goals.setting
    GROUP BY batch_goals.setting, batch_goals.user_index
),

-- Joining the bins to a list per user is much cheaper than joining them to every candidate.
gathered AS (
    SELECT
        setting,
        user_index,
        list(key) AS all_keys
    FROM keyed
    GROUP BY setting, user_index
),

binned AS (
    SELECT
        gathered.setting,
        gathered.user_index,
        batch.era,
        coalesce(bins.goal_keys, []) AS goal_keys,
        coalesce(bins.goal_places, []) AS goal_places,
        unnest(gathered.all_keys) AS key
    FROM gathered
    INNER JOIN (
        SELECT * FROM askers
        WHERE askers.profile BETWEEN $first AND $last
    ) AS batch ON gathered.user_index = batch.user_index
    LEFT JOIN bins ON gathered.setting = bins.setting AND gathered.user_index = bins.user_index
)

SELECT
    binned.setting,
    binned.user_index,
    max(binned.key, $top) AS keys,
    histogram(binned.key, binned.goal_keys) AS by_key,
    histogram(if($fills_by_index, key_item(binned.key, $span), item_order.place), binned.goal_places) AS by_place
FROM binned
LEFT JOIN item_order
    ON NOT $fills_by_index AND key_item(binned.key, $span) = item_order.item AND binned.era = item_order.era
GROUP BY binned.setting, binned.user_index;
