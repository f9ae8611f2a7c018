-- The finished lists: the scored items, then the fallback. One row per setting and `wanted` profile.
-- `scored` counts the places that the method filled; a baseline is a setting that fills none.
WITH decoded AS (
    SELECT
        setting,
        profile,
        keys,
        list_transform(keys, lambda key: ($span - 1 - (key & ($span - 1)))::INTEGER) AS items
    FROM tops
)

SELECT
    settings.setting,
    wanted.profile,
    coalesce(len(decoded.keys), 0)::INTEGER AS scored,
    CASE
        WHEN scored = $top THEN decoded.items
        WHEN scored = 0 THEN unseen.items
        ELSE list_slice(decoded.items || list_filter(unseen.items, lambda item: item NOT IN decoded.items), 1, $top)
    END AS items,
    if($with_keys, decoded.keys, NULL) AS keys
FROM wanted
CROSS JOIN settings
LEFT JOIN decoded ON settings.setting = decoded.setting AND wanted.profile = decoded.profile
LEFT JOIN unseen
    ON wanted.profile = unseen.profile AND unseen.baseline = if(settings.method = 'popular', 'popular', 'fallback');
