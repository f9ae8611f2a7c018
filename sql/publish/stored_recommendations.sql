-- cf.recommendations, or a mailing. One row per user and rank. An item that the user has is its own reason.
-- reads: lists, reason_lists, recipients, user_names, tiers, item_names
-- supplies: exported
WITH listed AS (
    SELECT
        user_names.user_id,
        user_names.user_index,
        generate_subscripts(lists.items, 1)::INTEGER AS rank,
        unnest(lists.items) AS item,
        unnest(lists.keys) AS key,
        unnest(list_transform(
            lists.items, lambda one: list_extract(reason_lists.because, list_position(reason_lists.items, one))
        )) AS because
    FROM recipients
    INNER JOIN user_names ON recipients.user_index = user_names.user_index
    INNER JOIN lists
        ON
            recipients.profile = lists.profile
            AND recipients.round = lists.round
            AND recipients.user_index BETWEEN lists.user_index AND lists.last_twin
    LEFT JOIN reason_lists ON lists.user_index = reason_lists.user_index
)

SELECT
    listed.user_id,
    listed.rank,
    named.item_id,
    named.name,
    coalesce(key_points(listed.key, $span) / tiers.unit, 0) AS score,
    coalesce(tiers.source, 'fallback') AS source,
    reason.item_id AS because_item_id,
    reason.name AS because_name
FROM listed
INNER JOIN item_names AS named ON listed.item = named.item
LEFT JOIN tiers ON key_tier(listed.key) = tiers.tier
LEFT JOIN item_names AS reason ON if(tiers.source = 'again', listed.item, listed.because) = reason.item
ORDER BY listed.user_index, listed.rank;
