-- How the lists differ from those that they replace, for the users who have both. One row.
-- reads: new_places, old_places
WITH paired AS (
    SELECT
        new_places.rank,
        old_places.rank AS old_rank
    FROM new_places
    LEFT JOIN old_places
        ON
            try_cast(new_places.user_id AS $user_id_type) = try_cast(old_places.user_id AS $user_id_type)
            AND try_cast(new_places.item_id AS $item_id_type) = try_cast(old_places.item_id AS $item_id_type)
    WHERE try_cast(new_places.user_id AS $user_id_type) IN (
        SELECT try_cast(earlier.user_id AS $user_id_type) FROM old_places AS earlier
        WHERE earlier.rank = 1
    )
)

SELECT
    avg((rank IS DISTINCT FROM old_rank)::INTEGER) AS changed_share,
    avg((old_rank IS NULL)::INTEGER) AS new_share
FROM paired;
