-- The hubs: up to $most of the commonest features, those with over $hub_length entities. One row per hub.
-- Each gets one bit, the rarest the lowest.
-- reads: features, feature_terms
WITH commonest AS (
    SELECT
        feature,
        length
    FROM features
    WHERE length > $hub_length
    ORDER BY length DESC, feature ASC
    LIMIT $most
)

SELECT
    feature_terms.*,
    1::BIGINT << (row_number() OVER (ORDER BY commonest.length ASC, commonest.feature DESC) - 1) AS bit
FROM commonest
INNER JOIN feature_terms ON commonest.feature = feature_terms.feature;
