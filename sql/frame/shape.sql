-- One row of sizes that the later steps plan with.
SELECT
    (SELECT count(*) FROM ranked_items) AS item_count,
    (SELECT coalesce(max(profiles.seen), 0) FROM profiles) AS longest_history,
    (
        SELECT coalesce(sum(profiles.copies), 0)::BIGINT FROM profiles
        WHERE profiles.liked > 0
    ) AS choosers,
    coalesce(max(histories.strength), 1)::DOUBLE AS strongest,
    coalesce(bool_and(histories.strength IN (0, 1)), TRUE) AS is_binary
FROM histories;
