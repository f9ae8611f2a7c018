-- Every history, under the index of the first user who has it. One row per profile and item.
-- supplies: own_history
SELECT
    *,
    profile AS user_index
FROM cf.histories;
