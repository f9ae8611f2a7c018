-- What each column's unread numbers say about its decimal mark, with a text that no mark reads and one that the
-- two read differently. One row per input and role.
-- reads: number_readings
SELECT
    part,
    role,
    bool_or(with_point IS NOT NULL AND with_comma IS NULL) AS says_point,
    bool_or(with_comma IS NOT NULL AND with_point IS NULL) AS says_comma,
    min(text) FILTER (WHERE with_point IS NULL AND with_comma IS NULL) AS unreadable,
    arg_min(text, (NOT contains(text, ','), text)) FILTER (WHERE with_point <> with_comma) AS doubtful
FROM number_readings
GROUP BY part, role
ORDER BY part, role
