-- The distinct histories of the stored model, with the columns of `profiles`. One row per profile.
-- reads: members, histories
SELECT
    members.profile,
    0 AS era,
    count(histories.item)::INTEGER AS seen,
    members.liked
FROM members
LEFT JOIN histories ON members.profile = histories.profile
WHERE members.user_index = members.profile
GROUP BY members.profile, members.liked;
