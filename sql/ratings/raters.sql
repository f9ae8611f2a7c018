-- The users of the panel whose held-out ratings are predicted: a seeded $most_raters of them. One row per user.
-- reads: panel, users
SELECT panel.user_index
FROM panel
INNER JOIN users ON panel.user_index = users.user_index
QUALIFY
    $most_raters IS NULL OR row_number() OVER (ORDER BY draw($seed, users.user_id), panel.user_index) <= $most_raters;
