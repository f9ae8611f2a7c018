-- What may not be recommended: the whole history or, with $repeats, what was disliked or is ignored.
SELECT
    profile,
    item
FROM own_history
WHERE NOT $repeats OR strength = 0;
