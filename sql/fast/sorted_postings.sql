-- The side of the self-join that neighbours come from. One row per entity and feature.
-- Small entities go first: they tend to be the nearest, so a top K settles early and turns most pairs away.
-- reads: offered, sizes
-- supplies: postings
SELECT offered.* EXCLUDE (holders, copies)
FROM offered
INNER JOIN sizes ON offered.entity = sizes.entity
ORDER BY sizes.size, offered.entity;
