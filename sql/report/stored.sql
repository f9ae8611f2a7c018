-- The reach of the stored lists, for a database with no evaluation. One row.
WITH reach AS (
    SELECT
        count(*) FILTER (WHERE rank = 1 AND source != 'fallback') AS personalised_users,
        count(*) FILTER (WHERE source != 'fallback') / nullif(count(*), 0) AS personalised_share,
        count(DISTINCT item_id) AS items_shown
    FROM cf.recommendations
)

SELECT
    reach.*,
    run.users,
    run.items,
    reach.personalised_users / run.users AS personalised_user_share,
    reach.items_shown / run.items AS coverage
FROM reach
CROSS JOIN cf.run;
