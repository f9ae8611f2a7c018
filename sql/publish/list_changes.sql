-- How the lists differ from those that they replace, for the users who have both. One row.
-- reads: new_places, old_places
WITH paired AS (
    SELECT
        new_places.rank,
        old_places.rank AS old_rank
    FROM new_places
    LEFT JOIN old_places
        ON
            new_places.user_id::VARCHAR = old_places.user_id::VARCHAR
            AND new_places.item_id::VARCHAR = old_places.item_id::VARCHAR
    WHERE new_places.user_id::VARCHAR IN (
        SELECT earlier.user_id::VARCHAR FROM old_places AS earlier
        WHERE earlier.rank = 1
    )
)

SELECT
    avg((rank IS DISTINCT FROM old_rank)::INTEGER) AS changed_share,
    avg((old_rank IS NULL)::INTEGER) AS new_share
FROM paired;
