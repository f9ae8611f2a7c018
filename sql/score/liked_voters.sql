-- Item-based weights: each item that a user likes has a say of its strength. One row per user and item (`voter`).
-- An item's `via` is negative, which keeps it apart from the users.
-- reads: own_history
-- supplies: item_voters
SELECT
    user_index,
    -1 - item AS via,
    item AS voter,
    CASE $vote
        WHEN 'frequency' THEN 1
        WHEN 'rating' THEN strength::DOUBLE * approval
        ELSE strength
    END AS weight,
    since
FROM own_history
WHERE strength > 0;
