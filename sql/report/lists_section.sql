-- What fills the stored lists. One row per source, after one with no source for all places.
SELECT
    source,
    count(*) AS places,
    count(*) / nullif(max(count(*)) OVER (), 0) AS share,
    count(*) FILTER (WHERE rank = 1) AS users,
    count(DISTINCT item_id) AS items_shown,
    count(DISTINCT item_id) / (SELECT run.items FROM cf.run) AS coverage
FROM cf.recommendations
GROUP BY rollup (source)
ORDER BY source IS NULL DESC, places DESC, source ASC;
