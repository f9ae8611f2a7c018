-- Who was tested, and why the others were not. One row per group; the recall of under 30 users is withheld.
SELECT
    status,
    users,
    if(users >= 30, recall, NULL) AS recall,
    users / sum(users) OVER () AS share,
    sum(users) OVER () AS all_users,
    sum(if(status IN ('judged', 'choosing'), 0, users)) OVER () / sum(users) OVER () AS untested_share
FROM cf.user_groups
ORDER BY status = 'judged' DESC, status = 'choosing' DESC, users DESC, status ASC;
