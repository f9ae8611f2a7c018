-- The $top best eligible items: those with a score, then the fallback. One row per rank.
-- reads: final_scores, barred, cf_eligible
-- supplies: places
WITH skipped AS (
    SELECT count(*) AS items FROM barred
),

listed AS (
    SELECT
        cf_eligible.* REPLACE (cf_eligible.item AS place),
        final_scores.user_index,
        final_scores.tier,
        final_scores.points
    FROM cf_eligible
    INNER JOIN final_scores ON cf_eligible.item = final_scores.item
    UNION ALL BY NAME
    SELECT cf_eligible.*
    FROM cf_eligible
    ANTI JOIN barred ON cf_eligible.item = barred.item
    ANTI JOIN final_scores ON cf_eligible.item = final_scores.item
    -- Without filters, the fallback lies among the first places, and the rest need no reading.
    WHERE cf_eligible.cf_filtered OR cf_eligible.place < $top + (SELECT skipped.items FROM skipped)
)

SELECT
    *,
    row_number() OVER (ORDER BY tier DESC NULLS LAST, points DESC, place ASC)::INTEGER AS rank
FROM listed
QUALIFY rank <= $top;
