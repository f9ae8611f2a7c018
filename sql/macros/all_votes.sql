-- The votes that an explanation draws on, where no rules extend the lists. One row per voter and item.
SELECT * FROM votes;
