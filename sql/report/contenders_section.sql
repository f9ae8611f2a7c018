-- The method, its rivals and any compared model, on the judged users. One row per contender.
-- `gain` is the method's lead over the contender.
SELECT
    contenders.*,
    contenders.kind = 'rival' AND contenders.contender = verdict.baseline AS is_strongest
FROM cf.contenders
CROSS JOIN cf.verdict
ORDER BY contenders.kind = 'method' DESC, is_strongest DESC, contenders.recall DESC, contenders.contender ASC;
