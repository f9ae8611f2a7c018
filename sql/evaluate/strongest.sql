-- One row: the rival with the highest recall on the judged users.
-- reads: contenders
SELECT *
FROM contenders
WHERE kind = 'rival'
ORDER BY round(recall, 9) DESC, setting ASC
LIMIT 1;
