-- The votes of a model that uses user neighbours, as parts of the score. One row per voter and item.
-- Those neighbours were found from the whole history, so with a part of it to $ignore the items vote alone.
-- with: macros/item_votes
SELECT stored_votes.* REPLACE (stored_votes.points / $score_unit AS points)
FROM (
    SELECT 1
    WHERE coalesce(
        len($ignore::VARCHAR[]), 0) = 0 OR NOT EXISTS (
        SELECT 1 FROM own_history
        WHERE ignored
    )
) AS whole_history
CROSS JOIN stored_votes
UNION ALL
SELECT item_votes.*
FROM (
    SELECT 1
    WHERE len(
        $ignore::VARCHAR[]) > 0 AND EXISTS (
        SELECT 1 FROM own_history
        WHERE ignored
    )
) AS part_of_it
CROSS JOIN item_votes;
