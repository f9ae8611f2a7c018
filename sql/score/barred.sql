-- What may not be recommended: everything that a profile has seen. One row per profile and item.
SELECT
    profile,
    item
FROM own_history;
