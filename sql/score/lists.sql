-- The finished lists: the ranked items, then the fallback. One row per setting and asker.
-- `scored` counts the places that the setting filled itself.
-- reads: tops, askers, filling, work
-- supplies: stored_lists
WITH decoded AS (
    SELECT
        setting,
        user_index,
        keys,
        list_transform(keys, lambda key: key_item(key, $span)) AS items
    FROM tops
)

SELECT
    given.setting,
    askers.* EXCLUDE (era, own_rank),
    coalesce(len(decoded.keys), 0)::INTEGER AS scored,
    CASE
        WHEN scored = $top THEN decoded.items
        WHEN scored = 0 THEN filling.items
        ELSE list_slice(decoded.items || list_filter(filling.items, lambda item: item NOT IN decoded.items), 1, $top)
    END AS items,
    decoded.keys,
    askers.profile IN (
        SELECT work.entity FROM work
        WHERE work.votes > 0
    ) AS has_neighbour
FROM askers
CROSS JOIN unnest($settings::INTEGER[]) AS given (setting)
LEFT JOIN decoded ON given.setting = decoded.setting AND askers.user_index = decoded.user_index
LEFT JOIN filling ON askers.profile = filling.profile;
