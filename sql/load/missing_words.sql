-- What exports write for a missing time or number. As ids these are ordinary values.
-- One row per word, in lower case.
SELECT
    unnest([
        'na', 'n/a', '#n/a', 'nan', 'nat', 'null', 'none', '\n', '<na>', '-', '(not set)',
        '0000-00-00', '0000-00-00 00:00:00'
    ]) AS word
