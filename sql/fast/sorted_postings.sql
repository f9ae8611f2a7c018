-- The side of the self-join that neighbours come from. One row per entity and feature.
-- In the order of the feature, a batch meets each of its features once, and its look-ups stay in cache.
-- reads: offered, sizes
-- supplies: postings
SELECT offered.* EXCLUDE (holders, copies)
FROM offered
SEMI JOIN sizes ON offered.entity = sizes.entity
ORDER BY offered.feature, offered.entity;
