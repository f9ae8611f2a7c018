-- How many of the judged users a compared model has no list for. One row.
-- reads: user_means
SELECT
    count(*) AS users,
    count(*) FILTER (WHERE length = 0) AS listless
FROM user_means
WHERE setting = $settings[1];
