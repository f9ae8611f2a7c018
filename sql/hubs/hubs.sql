-- The hubs: up to $most of the commonest features, those with over $hub_length entities. One row per hub.
-- Each gets one bit, the rarest the lowest, and the amounts that it adds to a pair's overlap and count.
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
    commonest.feature,
    commonest.length,
    1::BIGINT << (row_number() OVER (ORDER BY commonest.length ASC, commonest.feature DESC) - 1) AS bit,
    round(pow(any_value(vectors.holders), -$gamma) * $overlap_unit) * any_value(vectors.copies) AS overlap,
    any_value(vectors.copies)::DOUBLE AS common
FROM vectors
INNER JOIN commonest ON vectors.feature = commonest.feature
GROUP BY commonest.feature, commonest.length;
