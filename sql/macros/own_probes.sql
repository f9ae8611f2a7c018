-- The vector of the entity asked about. One row per feature.
SELECT rating_vectors.*
FROM cf.rating_vectors
INNER JOIN questions ON rating_vectors.entity = questions.entity;
