-- The items whose rank is wanted. One row per asker and liked held-out item of any user that it stands for.
-- `weight` is the item's share in those users' mean ranks.
-- reads: targets, target_places, askers
WITH rankable AS (
    SELECT
        targets.user_index,
        target_places.*,
        1 / count(*) OVER (PARTITION BY targets.user_index) AS weight
    FROM targets
    INNER JOIN target_places ON targets.profile = target_places.profile AND targets.item = target_places.item
    WHERE targets.liked
)

SELECT
    askers.user_index,
    rankable.* EXCLUDE (user_index, weight),
    sum((rankable.weight * $point_unit * 1024)::BIGINT)::HUGEINT AS weight
FROM rankable
INNER JOIN askers
    ON rankable.profile = askers.profile AND rankable.user_index BETWEEN askers.user_index AND askers.last_twin
GROUP BY ALL
ORDER BY rankable.profile;
