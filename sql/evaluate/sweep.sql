-- Every measure of every setting, on the users that it was tried on. One row per setting.
-- reads: settings, accuracy, leads, all_mean_ranks, all_lists, exposure, popularity_bands
WITH contents AS (
    SELECT
        own.setting,
        sum(own.users * len(list_filter(own.items, lambda item: item IN popular.items))) / sum(own.users)
            AS baseline_overlap,
        sum(own.users * len(list_filter(earlier.items, lambda item: item IN own.items)))
        / sum(own.users) FILTER (WHERE earlier.items IS NOT NULL) AS previous_k_overlap,
        coalesce(sum(own.users) FILTER (WHERE NOT own.has_neighbour), 0)::BIGINT AS neighbourless,
        coalesce(sum(own.users) FILTER (WHERE own.scored = 0), 0)::BIGINT AS fallback_users,
        sum(own.users * own.scored) / sum(own.users * len(own.items)) AS personalised_share
    FROM all_lists AS own
    INNER JOIN settings ON own.setting = settings.setting
    INNER JOIN all_lists AS popular
        ON popular.setting = $popular AND own.profile = popular.profile AND own.round = popular.round
    LEFT JOIN all_lists AS earlier ON settings.previous = earlier.setting AND own.user_index = earlier.user_index
    GROUP BY own.setting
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
)

SELECT
    settings.setting,
    settings.method,
    settings.similarity,
    settings.k,
    accuracy.users,
    accuracy.hit_rate,
    all_mean_ranks.mean_rank,
    coalesce(reach.items_shown, 0) AS items_shown,
    contents.previous_k_overlap,
    if(settings.setting = $popular, NULL, contents.baseline_overlap) AS baseline_overlap,
    accuracy.* EXCLUDE (setting, users, hit_rate),
    if(settings.k IS NULL, NULL, contents.neighbourless) AS neighbourless,
    contents.fallback_users,
    contents.personalised_share,
    greatest(0, accuracy.recall - leads.recall_margin) AS recall_low,
    least(1, accuracy.recall + leads.recall_margin) AS recall_high,
    coalesce(reach.items_shown, 0) / $item_count AS coverage,
    reach.mean_popularity,
    reach.long_tail_share,
    settings.* EXCLUDE (setting, method, similarity, k, previous),
    leads.behind,
    greatest(-1, leads.behind - leads.behind_margin) AS behind_low,
    least(1, leads.behind + leads.behind_margin) AS behind_high,
    settings.setting = $chosen AS chosen
FROM settings
INNER JOIN accuracy ON settings.setting = accuracy.setting
INNER JOIN leads ON settings.setting = leads.setting
INNER JOIN contents ON settings.setting = contents.setting
LEFT JOIN reach ON settings.setting = reach.setting
LEFT JOIN all_mean_ranks ON settings.setting = all_mean_ranks.setting
ORDER BY settings.setting;
