-- The users who have a held-out row, with the number of those that they liked. One row per user.
SELECT
    user_index,
    profile,
    count(*) FILTER (WHERE liked)::INTEGER AS relevant
FROM targets
GROUP BY user_index, profile;
