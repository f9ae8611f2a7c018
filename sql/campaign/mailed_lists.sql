-- The finished lists, with the columns of `lists`: the scored items, then the fallback. One row per asker.
-- reads: scored_heads, offered_filling
SELECT
    scored_heads.*,
    len(scored_heads.keys)::INTEGER AS scored,
    list_slice(
        list_concat(list_transform(scored_heads.keys, lambda key: key_item(key, $span)), offered_filling.items), 1, $top
    ) AS items
FROM scored_heads
LEFT JOIN offered_filling ON scored_heads.user_index = offered_filling.user_index
ORDER BY scored_heads.profile;
