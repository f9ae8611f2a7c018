-- Every measure of every setting. One row per setting; setting 0 is `popular`.
WITH contents AS (
    SELECT
        lists.setting,
        sum(wanted.users * len(list_filter(lists.items, lambda item: item IN popular.items)))
        / sum(wanted.users) AS baseline_overlap,
        sum(wanted.users * len(list_filter(earlier.items, lambda item: item IN lists.items)))
        / sum(wanted.users) AS previous_k_overlap,
        coalesce(sum(wanted.users) FILTER (WHERE lists.scored = 0), 0)::BIGINT AS fallback_users,
        sum(wanted.users * lists.scored) / sum(wanted.users * len(lists.items)) AS personalised_share
    FROM lists
    INNER JOIN wanted ON lists.profile = wanted.profile
    INNER JOIN settings ON lists.setting = settings.setting
    INNER JOIN lists AS popular ON popular.setting = 0 AND lists.profile = popular.profile
    LEFT JOIN lists AS earlier ON settings.previous = earlier.setting AND lists.profile = earlier.profile
    GROUP BY lists.setting
),

reach AS (
    SELECT
        exposure.setting,
        count(*) AS items_shown,
        sum(exposure.shown * popularity_bands.popularity) / sum(exposure.shown) AS mean_popularity,
        sum(if(popularity_bands.band = 2, exposure.shown, 0)) / sum(exposure.shown) AS long_tail_share
    FROM exposure
    INNER JOIN popularity_bands ON exposure.item = popularity_bands.item
    GROUP BY exposure.setting
),

served AS (
    SELECT
        neighboured.setting,
        sum(wanted.users)::BIGINT AS users
    FROM neighboured
    INNER JOIN wanted ON neighboured.profile = wanted.profile
    GROUP BY neighboured.setting
)

SELECT
    settings.setting,
    settings.method,
    settings.similarity,
    settings.k,
    accuracy.users,
    accuracy.hit_rate,
    mean_ranks.mean_rank,
    reach.items_shown,
    contents.previous_k_overlap,
    if(settings.setting = 0, NULL, contents.baseline_overlap) AS baseline_overlap,
    accuracy.precision,
    accuracy.recall,
    accuracy.ndcg,
    accuracy.mrr,
    accuracy.map,
    if(settings.k IS NULL, NULL, accuracy.users - coalesce(served.users, 0)) AS neighbourless,
    contents.fallback_users,
    contents.personalised_share,
    greatest(0, accuracy.recall - coalesce(accuracy.recall_margin, 1)) AS recall_low,
    least(1, accuracy.recall + coalesce(accuracy.recall_margin, 1)) AS recall_high,
    reach.items_shown / $item_count AS coverage,
    reach.mean_popularity,
    reach.long_tail_share,
    settings.vote,
    settings.alpha,
    settings.beta,
    settings.gamma,
    settings.delta,
    settings.shrinkage,
    settings.user_share,
    row_number() OVER (
        ORDER BY settings.k IS NULL ASC, accuracy.recall DESC, accuracy.ndcg DESC, settings.setting ASC
    ) = 1 AS chosen
FROM settings
INNER JOIN accuracy ON settings.setting = accuracy.setting
INNER JOIN mean_ranks ON settings.setting = mean_ranks.setting
INNER JOIN contents ON settings.setting = contents.setting
INNER JOIN reach ON settings.setting = reach.setting
LEFT JOIN served ON settings.setting = served.setting
ORDER BY settings.setting;
