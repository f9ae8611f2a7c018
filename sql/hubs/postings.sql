-- As neighbours/postings, with the marks of each entity. One row per entity and feature.
SELECT
    offered.entity,
    offered.feature,
    offered.value,
    sizes.other_norm,
    marks.mask AS other_mask,
    marks.low_word AS other_low_word,
    marks.high_word AS other_high_word
FROM offered
INNER JOIN sizes ON offered.entity = sizes.entity
INNER JOIN marks ON offered.entity = marks.entity
ORDER BY sizes.size, offered.entity;
