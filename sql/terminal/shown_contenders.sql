-- The contenders on the judged users. One row per contender.
SELECT
    contender,
    users,
    hit_rate,
    recall,
    ndcg
FROM cf.contenders
ORDER BY recall DESC, contender ASC;
