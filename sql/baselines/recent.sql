-- The items that most users have chosen of late. One row per era and item.
-- title: recent bestsellers
-- needs: by_time
-- half_lives: 1, 3, 7, 14, 30, 90, 365
-- reads: recency
-- supplies: baseline
SELECT
    era,
    item,
    recent AS score
FROM recency
WHERE half_life = $recent_half_life AND recent > 0;
