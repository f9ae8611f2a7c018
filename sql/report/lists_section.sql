-- What fills the stored lists. One row per source, after one with no source for all places.
WITH by_item AS (
    SELECT
        source,
        item_id,
        count(*) AS places,
        count(*) FILTER (WHERE rank = 1) AS first_places
    FROM cf.recommendations
    GROUP BY source, item_id
)

SELECT
    source,
    sum(places) / max(sum(places)) OVER () AS share,
    coalesce(sum(first_places), 0) AS users,
    count(DISTINCT item_id) AS items_shown,
    count(DISTINCT item_id) / (SELECT run.items FROM cf.run) AS coverage
FROM by_item
GROUP BY rollup (source)
ORDER BY source IS NULL DESC, share DESC, source ASC;
