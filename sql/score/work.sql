-- How many votes each `wanted` profile gets, from its neighbours ($by_users) and its items ($by_items).
-- One row per profile that gets any: the rest are the neighbourless.
WITH offered AS (
    SELECT
        entity,
        count(*) AS offers
    FROM nearest_items
    WHERE $by_items AND rank <= $item_k
    GROUP BY entity
),

links AS (
    SELECT
        nearest_users.entity AS profile,
        profiles.liked AS offers
    FROM nearest_users
    INNER JOIN profiles ON nearest_users.via = profiles.profile
    WHERE $by_users AND nearest_users.rank <= $k
    UNION ALL
    SELECT
        histories.profile,
        offered.offers
    FROM histories
    INNER JOIN offered ON histories.item = offered.entity
    WHERE $by_items AND histories.strength > 0
),

summed AS (
    SELECT
        profile AS entity,
        sum(offers)::BIGINT AS work
    FROM links
    GROUP BY profile
)

SELECT summed.*
FROM summed
SEMI JOIN wanted ON summed.entity = wanted.profile;
