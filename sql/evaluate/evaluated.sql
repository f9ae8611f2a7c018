-- The panel's users, with the number of held-out items that they liked. One row per user.
-- reads: targets
-- supplies: recipients
SELECT
    user_index,
    profile,
    round,
    count(*) FILTER (WHERE liked)::INTEGER AS relevant
FROM targets
GROUP BY user_index, profile, round;
