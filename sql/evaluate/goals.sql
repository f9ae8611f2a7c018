-- The items whose rank is wanted. One row per profile and held-out item of any of its users.
-- `weight` is the item's share in those users' mean ranks, in 2^-40. Under either baseline, its rank is its
-- place less the seen items before it.
WITH weighted AS (
    SELECT
        targets.profile,
        targets.item,
        sum(if(targets.liked, (pow(2, 40) / evaluated.relevant)::BIGINT, 0)) AS weight
    FROM targets
    INNER JOIN evaluated ON targets.user_index = evaluated.user_index
    GROUP BY targets.profile, targets.item
),

mixed AS (
    SELECT
        *,
        0 AS seen
    FROM weighted
    UNION ALL BY NAME
    SELECT
        histories.profile,
        histories.item,
        1 AS seen
    FROM histories
    SEMI JOIN wanted ON histories.profile = wanted.profile
)

SELECT
    mixed.profile,
    mixed.item,
    mixed.weight,
    (1 + mixed.item - sum(mixed.seen) OVER (own ORDER BY mixed.item))::INTEGER AS fallback_rank,
    if(
        $catalogue_order,
        1 + ranked_items.popular_place - sum(mixed.seen) OVER (own ORDER BY ranked_items.popular_place),
        fallback_rank
    )::INTEGER AS popular_rank
FROM mixed
INNER JOIN ranked_items ON mixed.item = ranked_items.item
WINDOW own AS (PARTITION BY mixed.profile)
QUALIFY mixed.seen = 0
ORDER BY mixed.profile;
