-- The ids that are numbers with thousands marks. One row per side and spelling.
-- reads: written_ids
-- supplies: marked_ids
SELECT DISTINCT
    side,
    text,
    unmarked
FROM written_ids
WHERE unmarked IS NOT NULL AND list_contains($marked_sides::VARCHAR[], side)
