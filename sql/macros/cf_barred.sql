-- What gets no votes: the whole history or, with $repeats, what was disliked or is ignored. One row per item.
-- Where the user's own items come first, they need no votes.
-- reads: own_history
-- supplies: barred
SELECT
    user_index,
    item
FROM own_history
WHERE $own_first OR NOT $repeats OR strength = 0;
