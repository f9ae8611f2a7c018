-- `text_keys` for ids that were staged as numbers, which need no more than sorting.
-- Grain: a row of `spellings`.
SELECT
    written,
    written AS id,
    written AS number,
    (row_number() OVER (ORDER BY written) - 1)::INTEGER AS key,
    TRUE AS is_first
FROM spellings
