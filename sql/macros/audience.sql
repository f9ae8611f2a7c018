-- The body of cf.audience: the $top users who are most likely to choose an item. One row per rank.
-- score = Σ strength * similarity, over the user's items that are among the item's neighbours.
-- With $repeats, those who have the item come first, by their aged orders. The users with the most items fill the rest.
-- reads: cf_subject, cf_leads, item_voters, tiers
WITH cf_voted AS (
    SELECT
        item_voters.user_index AS profile,
        sum(ceil(item_voters.weight * cf_leads.points)) AS points
    FROM item_voters
    INNER JOIN cf_leads ON item_voters.voter = cf_leads.item
    WHERE item_voters.weight > 0
    GROUP BY item_voters.user_index
),

cf_owners AS (
    SELECT
        histories.profile,
        histories.strength > 0 AND (SELECT $repeats) AS may_repeat,
        greatest(1, ceil(histories.habit::DOUBLE * $own_unit)) AS points
    FROM cf.histories
    INNER JOIN cf_subject ON histories.item = cf_subject.item
),

cf_scored AS (
    SELECT
        members.user_id,
        members.user_index,
        CASE WHEN cf_owners.may_repeat THEN 1 WHEN cf_voted.points > 0 THEN 0 END AS tier,
        coalesce(cf_owners.points, cf_voted.points, members.liked) AS points
    FROM cf.members
    CROSS JOIN cf_subject
    LEFT JOIN cf_voted ON members.profile = cf_voted.profile
    LEFT JOIN cf_owners ON members.profile = cf_owners.profile
    WHERE cf_owners.may_repeat IS NOT FALSE
)

SELECT
    row_number() OVER (
        ORDER BY cf_scored.tier DESC NULLS LAST, cf_scored.points DESC, cf_scored.user_index ASC
    )::INTEGER AS rank,
    cf_scored.user_id,
    coalesce(cf_scored.points / tiers.unit, 0) AS score,
    coalesce(tiers.source, 'fallback') AS source
FROM cf_scored
LEFT JOIN tiers ON cf_scored.tier = tiers.tier
QUALIFY rank <= $top
ORDER BY rank;
