-- How many votes each profile gets, and what its list costs with its history. One row per profile that has one.
-- reads: askers, profiles, voters, offers
-- supplies: work
WITH cast_votes AS (
    SELECT
        voters.user_index,
        sum(len(offers.items)) AS votes
    FROM voters
    INNER JOIN offers ON voters.via = offers.via
    GROUP BY voters.user_index
)

SELECT
    askers.profile AS entity,
    coalesce(sum(cast_votes.votes), 0)::BIGINT AS votes,
    (coalesce(sum(cast_votes.votes), 0) + sum(profiles.seen) + 1)::BIGINT AS work
FROM askers
INNER JOIN profiles ON askers.profile = profiles.profile
LEFT JOIN cast_votes ON askers.user_index = cast_votes.user_index
GROUP BY askers.profile;
