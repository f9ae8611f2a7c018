-- One row: the rival with the highest recall on the judged users.
-- reads: contenders
SELECT *
FROM contenders
WHERE kind = 'rival'
ORDER BY recall DESC, setting ASC
LIMIT 1;
