-- The body of cf.explain: the votes behind one recommendation. One row per vote, or one that says why there is
-- none. The contributions sum to the score.
WITH counted AS (
    SELECT all_votes.*
    FROM all_votes
    INNER JOIN cf_subject ON all_votes.item = cf_subject.item
    ANTI JOIN barred ON all_votes.item = barred.item
),

reasons AS (
    SELECT
        CASE WHEN counted.side = 'rule' THEN 'rules' ELSE 'neighbours' END AS source,
        ranked_items.item_id AS via_item_id,
        ranked_items.name AS via_name,
        pair.points / $item_unit AS similarity,
        pair.common,
        counted.points AS contribution,
        counted.voter
    FROM counted
    INNER JOIN cf.ranked_items ON counted.voter = ranked_items.item
    INNER JOIN cf.nearest_items AS pair ON counted.voter = pair.entity AND counted.item = pair.neighbour
    WHERE counted.side != 'user'
    UNION ALL BY NAME
    SELECT
        'neighbours' AS source,
        user_neighbours.neighbour_id AS via_user_id,
        user_neighbours.similarity,
        user_neighbours.common,
        counted.points AS contribution,
        counted.voter
    FROM counted
    CROSS JOIN cf_asker
    INNER JOIN cf.user_neighbours
        ON cf_asker.user_id = user_neighbours.user_id AND counted.voter = user_neighbours.rank
    WHERE $by_users AND counted.side = 'user'
)

SELECT
    cf_subject.item_id,
    cf_subject.name,
    coalesce(reasons.source, CASE
        WHEN barred.item IS NULL THEN 'fallback'
        ELSE 'already chosen'
    END) AS source,
    reasons.via_item_id,
    reasons.via_name,
    reasons.via_user_id,
    reasons.similarity,
    reasons.common,
    coalesce(reasons.contribution, 0) AS contribution
FROM cf_subject
LEFT JOIN barred ON cf_subject.item = barred.item
LEFT JOIN reasons ON TRUE
ORDER BY reasons.contribution DESC, reasons.via_user_id IS NULL ASC, reasons.voter ASC;
