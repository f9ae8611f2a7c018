-- The nearest profiles, each replaced by the users that it stands for. One row per profile and rank.
-- A profile's own users are in its list, so that each of them can take it less themselves.
-- reads: top_k, twins
-- supplies: nearest_users
WITH listed AS (
    SELECT
        * EXCLUDE (rank),
        neighbour AS via
    FROM top_k
    UNION ALL
    SELECT
        top_k.* EXCLUDE (rank) REPLACE (twins.twin AS neighbour),
        top_k.neighbour AS via
    FROM top_k
    INNER JOIN twins ON top_k.neighbour = twins.entity
    WHERE top_k.rank + twins.place <= $kept
),

ranked AS (
    SELECT
        *,
        -- No keys are equal, so this is row_number; but DuckDB sorts for it, which is faster when most rows stay.
        rank() OVER (PARTITION BY entity ORDER BY pair_key(points::BIGINT, neighbour, 0, 1) DESC) AS rank
    FROM listed
    QUALIFY rank <= $kept
)

SELECT * REPLACE (rank::SMALLINT AS rank)
FROM ranked;
