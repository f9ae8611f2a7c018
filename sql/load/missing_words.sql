-- What exports write for a missing time or number. As ids these are ordinary values.
-- Grain: a word, in lower case.
SELECT unnest(['na', 'n/a', '#n/a', 'nan', 'nat', 'null', 'none', '\n', '<na>', '-']) AS word
