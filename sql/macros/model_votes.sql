-- The votes of a model that uses user neighbours, as parts of the score. One row per voter and item.
-- Those neighbours were found from the whole history, so with anything to $ignore the items vote alone.
-- with: macros/item_votes
SELECT * REPLACE (points / $score_unit AS points)
FROM stored_votes
WHERE coalesce(len($ignore::VARCHAR[]), 0) = 0
UNION ALL
SELECT *
FROM item_votes
WHERE len($ignore::VARCHAR[]) > 0;
