-- The body of cf.recommend and cf.recommend_for. One row per rank. An item that the user has is its own reason.
-- reads: cf_list, tiers, reasons
SELECT
    cf_list.rank,
    cf_list.item_id,
    cf_list.name,
    coalesce(cf_list.points / tiers.unit, 0) AS score,
    coalesce(tiers.source, 'fallback') AS source,
    reason.item_id AS because_item_id,
    reason.name AS because_name
FROM cf_list
LEFT JOIN tiers ON cf_list.tier = tiers.tier
LEFT JOIN reasons ON cf_list.item = reasons.item
LEFT JOIN cf.ranked_items AS reason
    ON CASE WHEN tiers.source = 'again' THEN cf_list.item ELSE reasons.because END = reason.item
ORDER BY cf_list.rank;
