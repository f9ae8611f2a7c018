-- One row: the pairs that a plain self-join compares on each side, and the number of liked choices, each of which
-- takes about K votes.
-- reads: ranked_items, profiles
SELECT
    (SELECT coalesce(sum(pow(ranked_items.popularity, 2)::BIGINT), 0) FROM ranked_items) AS user_pairs,
    coalesce(sum(copies * pow(liked, 2)::BIGINT), 0) AS item_pairs,
    coalesce(sum(copies * liked::BIGINT), 0) AS choices
FROM profiles;
