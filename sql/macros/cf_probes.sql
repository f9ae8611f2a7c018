-- The vector of the entity asked about. One row per feature.
-- reads: questions
-- supplies: probes
SELECT
    rating_vectors.*,
    1 AS holders,
    1 AS copies
FROM cf.rating_vectors
INNER JOIN questions ON rating_vectors.entity = questions.entity;
