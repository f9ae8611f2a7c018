-- The rows that an earlier file holds too, in a log with times, positions or orders. A row that occurs n times in
-- one file and m times in another occurs max(n, m) times, and the stored events count as one file.
-- One row per repeat.
-- reads: compared_rows
-- supplies: repeated_rows
WITH filed AS NOT MATERIALIZED (
    SELECT
        *,
        greatest(part, $first_part - 1) AS file
    FROM compared_rows
    WHERE part >= 0
),

spans AS (
    SELECT
        file,
        min(time) AS first_time,
        max(time) AS last_time
    FROM filed
    GROUP BY file
),

shared_time AS (
    SELECT
        min(later.first_time) AS first_time,
        max(least(sooner.last_time, later.last_time)) AS last_time
    FROM spans AS sooner
    INNER JOIN spans AS later
        ON sooner.file <> later.file AND later.first_time BETWEEN sooner.first_time AND sooner.last_time
),

-- The times and the checksums only narrow the search. The rows themselves are compared below.
suspects AS NOT MATERIALIZED (
    SELECT
        filed.*,
        hash(filed.user_id, filed.item_id, filed.details) AS checksum
    FROM filed, shared_time
    WHERE filed.time IS NULL OR filed.time BETWEEN shared_time.first_time AND shared_time.last_time
),

shared_checksums AS (
    SELECT checksum
    FROM suspects
    GROUP BY checksum
    HAVING min(file) < max(file)
),

occurrences AS (
    SELECT
        *,
        row_number() OVER (PARTITION BY user_id, item_id, details, file ORDER BY labelling) AS occurrence
    FROM suspects
    WHERE checksum IN (SELECT shared_checksums.checksum FROM shared_checksums)
)

SELECT
    row_id,
    part
FROM occurrences
QUALIFY file > min(file) OVER (PARTITION BY user_id, item_id, details, occurrence)
