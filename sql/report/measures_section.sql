-- Every measure of the contenders, on the judged users. One row per contender.
SELECT *
FROM cf.contenders
ORDER BY kind = 'method' DESC, recall DESC, contender ASC;
