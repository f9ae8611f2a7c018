-- The pairs of a batch, with the hubs that they share added back. One row per pair.
-- reads: cooccurrence, hub_marks, hub_sums
-- supplies: pair_overlaps
WITH masked AS (
    SELECT
        found.*,
        own.mask & other.mask AS shared
    FROM cooccurrence AS found
    INNER JOIN hub_marks AS other ON found.neighbour = other.entity
    INNER JOIN (
        SELECT * FROM hub_marks
        WHERE hub_marks.entity BETWEEN $first AND $last
    ) AS own ON found.entity = own.entity
)

SELECT
    masked.entity,
    masked.neighbour,
    masked.overlap + a.overlap + b.overlap + c.overlap + d.overlap AS overlap,
    masked.common + a.common + b.common + c.common + d.common AS common
FROM masked
INNER JOIN hub_sums AS a ON a.part = 0 AND a.bits = masked.shared & 4095
INNER JOIN hub_sums AS b ON b.part = 1 AND b.bits = (masked.shared >> 12) & 4095
INNER JOIN hub_sums AS c ON c.part = 2 AND c.bits = (masked.shared >> 24) & 4095
INNER JOIN hub_sums AS d ON d.part = 3 AND d.bits = (masked.shared >> 36) & 4095;
