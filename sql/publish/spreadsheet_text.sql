-- $cell as a spreadsheet should meet it. A leading apostrophe guards what it would run as a formula, or would
-- turn into a number, date or truth value that reads differently: 007, 1E5, 3/4, MAR1, TRUE, 12 digits or more.
SELECT CASE
    WHEN regexp_full_match($cell::VARCHAR, '0|-?[1-9][0-9]{0,10}') THEN $cell::VARCHAR
    WHEN
        regexp_matches($cell::VARCHAR, '^(\s*[=+@＝＋＠－''#-]|[\t\r\n])')
        OR regexp_full_match(
            $cell::VARCHAR,
            '(?i)\s*(true|false)\s*|[\s(\p{Sc}.,]*[0-9][0-9\s.,:/%)\p{Sc}-]*(e[+-]?[0-9]+|\s[ap]m?)?\s*'
            || '|[0-9\s./-]*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[\s./-]*[0-9][0-9\s.,/-]*'
            || '|[0-9][0-9\s./-]*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}'
        )
        THEN '''' || $cell::VARCHAR
    ELSE $cell::VARCHAR
END;
