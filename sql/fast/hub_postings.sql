-- As `sorted_postings`, with the marks of each entity. One row per entity and feature.
-- Here small entities go first: they tend to be the nearest, so a top K settles early and turns most pairs away.
-- reads: offered, sizes, hub_marks
-- supplies: postings
SELECT
    offered.entity,
    offered.feature,
    offered.value,
    sizes.other_norm,
    hub_marks.mask,
    hub_marks.low_word,
    hub_marks.high_word
FROM offered
INNER JOIN sizes ON offered.entity = sizes.entity
INNER JOIN hub_marks ON offered.entity = hub_marks.entity
ORDER BY sizes.size, offered.entity;
