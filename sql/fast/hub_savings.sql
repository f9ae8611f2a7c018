-- One row: the pairs that the self-join yields in all, and those that the $most commonest features with
-- over $hub_length entities account for.
-- reads: features
SELECT
    coalesce(sum(pow(length, 2)), 0) AS pair_count,
    coalesce(sum(length), 0)::BIGINT AS row_count,
    coalesce(list_sum(max(pow(length, 2), $most) FILTER (WHERE length > $hub_length)), 0) AS hub_pairs
FROM features;
