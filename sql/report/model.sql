-- The setting of the stored model. One row.
SELECT
    method,
    similarity,
    k,
    settings ->> '$.setting.vote' AS vote,
    if(similarity LIKE '%jaccard', NULL, settings ->> '$.setting.similarity.alpha')::DOUBLE AS alpha,
    if(similarity LIKE '%jaccard', NULL, settings ->> '$.setting.similarity.beta')::DOUBLE AS beta,
    (settings ->> '$.setting.similarity.gamma')::DOUBLE AS gamma,
    (settings ->> '$.setting.similarity.delta')::DOUBLE AS delta,
    (settings ->> '$.setting.similarity.shrinkage')::DOUBLE AS shrinkage,
    (settings ->> '$.setting.user_share')::DOUBLE AS user_share
FROM cf.run;
