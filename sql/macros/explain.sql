-- The body of cf.explain: the votes behind one recommendation. One row per vote, or one that says why there is
-- none. Each vote has its share of the trend, so the contributions sum to the score.
-- reads: cf_subject, cf_asker, final_scores, tiers, votes, extra_votes, own_scores, barred
WITH cast_votes AS (
    SELECT
        *,
        0 AS tier
    FROM votes
    UNION ALL BY NAME
    SELECT
        *,
        -1 AS tier
    FROM extra_votes
    UNION ALL BY NAME
    SELECT
        *,
        1 AS tier
    FROM own_scores
),

counted AS (
    SELECT
        cast_votes.item,
        cast_votes.via,
        cast_votes.voter,
        tiers.source,
        cast_votes.points * (final_scores.points / sum(cast_votes.points) OVER ()) / tiers.unit AS contribution
    FROM cast_votes
    INNER JOIN cf_subject ON cast_votes.item = cf_subject.item
    INNER JOIN final_scores ON cf_subject.item = final_scores.item AND cast_votes.tier = final_scores.tier
    INNER JOIN tiers ON cast_votes.tier = tiers.tier
),

described AS (
    SELECT
        counted.*,
        ranked_items.item_id AS via_item_id,
        ranked_items.name AS via_name,
        pair.points / $item_unit AS similarity,
        pair.common
    FROM counted
    INNER JOIN cf.ranked_items ON counted.voter = ranked_items.item
    INNER JOIN cf.nearest_items AS pair ON counted.voter = pair.entity AND counted.item = pair.neighbour
    WHERE counted.via < 0
    UNION ALL BY NAME
    SELECT
        counted.*,
        user_neighbours.neighbour_id AS via_user_id,
        user_neighbours.similarity,
        user_neighbours.common
    FROM counted
    CROSS JOIN cf_asker
    INNER JOIN cf.user_neighbours
        ON cf_asker.user_id = user_neighbours.user_id AND counted.voter = user_neighbours.rank
    WHERE $by_users AND counted.via >= 0
    UNION ALL BY NAME
    SELECT
        counted.*,
        cf_subject.item_id AS via_item_id,
        cf_subject.name AS via_name
    FROM counted
    LEFT JOIN cf_subject ON counted.source = 'again'
    WHERE counted.via IS NULL
)

SELECT
    cf_subject.item_id,
    cf_subject.name,
    coalesce(described.source, CASE
        WHEN barred.item IS NULL THEN 'fallback'
        ELSE 'already chosen'
    END) AS source,
    described.via_item_id,
    described.via_name,
    described.via_user_id,
    described.similarity,
    described.common,
    coalesce(described.contribution, 0) AS contribution
FROM cf_subject
LEFT JOIN barred ON cf_subject.item = barred.item
LEFT JOIN described ON TRUE
ORDER BY described.contribution DESC, described.via_user_id IS NULL ASC, described.voter ASC;
