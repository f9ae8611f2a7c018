-- What any set of hubs adds to a pair, for each run of 12 bits. One row per run and value of its bits.
-- reads: hubs
SELECT
    parts.part::INTEGER AS part,
    subsets.bits,
    coalesce(sum(hubs.overlap), 0) AS overlap,
    coalesce(sum(hubs.common), 0) AS common
FROM range(4) AS parts (part)
CROSS JOIN range(4096) AS subsets (bits)
LEFT JOIN hubs ON (subsets.bits << (12 * parts.part)) & hubs.bit > 0
GROUP BY parts.part, subsets.bits;
