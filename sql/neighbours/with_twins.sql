-- The closest profiles, with each replaced by the users that it stands for. One row per entity and rank up to $k.
-- Twins take up ranks like anybody else, and the entity's own come first among equals.
-- with: neighbours/closest
WITH everybody AS (
    SELECT * EXCLUDE (rank)
    FROM closest
    WHERE via != entity
    UNION ALL
    SELECT closest.* EXCLUDE (rank) REPLACE (closest.key - (twins.twin - closest.via) * $step AS key)
    FROM closest
    INNER JOIN twins ON closest.via = twins.entity
    WHERE closest.rank + twins.place <= $k + 1
)

SELECT
    *,
    -- No keys are equal, so this is row_number; but DuckDB sorts for it, which is faster when most rows stay.
    rank() OVER (PARTITION BY entity ORDER BY key DESC) AS rank
FROM everybody
QUALIFY rank <= $k;
