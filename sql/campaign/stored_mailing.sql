-- With no filter on items, the mailing is the head of the stored lists. One row per user and rank.
-- reads: finished_lists, mailed_users
-- supplies: exported
SELECT finished_lists.*
FROM finished_lists
INNER JOIN mailed_users ON finished_lists.user_id = mailed_users.user_id
WHERE finished_lists.rank <= $top
ORDER BY mailed_users.user_index, finished_lists.rank;
