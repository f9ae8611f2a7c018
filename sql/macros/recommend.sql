-- The body of cf.recommend and cf.recommend_for: the $top best eligible items. One row per rank.
WITH skipped AS (
    SELECT count(*) AS items FROM barred
),

unscored AS (
    SELECT
        cf_eligible.*,
        0 AS score,
        'fallback' AS source
    FROM cf_eligible
    ANTI JOIN barred ON cf_eligible.item = barred.item
    ANTI JOIN ranked_scores ON cf_eligible.item = ranked_scores.item
    -- Without filters, the fallback lies among the first items, and the rest need no reading.
    WHERE cf_eligible.cf_filtered OR cf_eligible.item < $top + (SELECT skipped.items FROM skipped)
),

listed AS (
    SELECT
        cf_eligible.*,
        ranked_scores.score,
        ranked_scores.source
    FROM cf_eligible
    INNER JOIN ranked_scores ON cf_eligible.item = ranked_scores.item
    UNION ALL
    SELECT * FROM unscored
)

SELECT
    row_number() OVER (
        ORDER BY source = 'neighbours' DESC, score DESC, item ASC
    )::INTEGER AS rank,
    item_id,
    name,
    score,
    source
FROM listed
QUALIFY rank <= $top
ORDER BY rank;
