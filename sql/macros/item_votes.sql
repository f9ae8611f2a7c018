-- Item-based votes, as parts of the score. One row per voter and item.
-- with: score/item_votes as in_points
SELECT * REPLACE (points / ($item_unit * $scale) AS points)
FROM in_points;
