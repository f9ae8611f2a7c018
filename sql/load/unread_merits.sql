-- The ranks and scores that have no one plain meaning, such as 2,000. One row per such row.
-- reads: given_ids
-- supplies: unread_numbers
SELECT
    part,
    'merit' AS role,
    merit_text AS text
FROM given_ids
WHERE merit_text IS NOT NULL
