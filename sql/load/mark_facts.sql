-- What says whether the marks in ids such as 1,001 are thousands marks. 1.001 and 1,000 may have three decimals
-- instead, unless another id shows what that mark is. A twin is such an id that also occurs without its marks.
-- One row per side.
-- reads: written_ids
WITH twins AS (
    SELECT
        side,
        min(text) AS twin,
        bool_or(source = 'stored' AND text IS NULL) AND bool_or(source = 'stored' AND text IS NOT NULL) AS is_old
    FROM written_ids
    WHERE coalesce(number, unmarked) IS NOT NULL
    GROUP BY side, coalesce(number, unmarked)
    HAVING count(number) > 0 AND count(unmarked) > 0 AND NOT is_old
),

of_marked AS (
    SELECT
        side,
        bool_or(source = 'typed') AS is_typed,
        bool_or(source = 'stored') AS is_stored,
        bool_or(regexp_matches(text, '\.\d{3}')) AS has_point,
        bool_or(regexp_matches(text, ',\d{3}')) AS has_comma,
        bool_and(regexp_full_match(text, '-?\d+\.\d+')) FILTER (WHERE regexp_matches(text, '\.\d{3}')) AS doubts_point,
        bool_and(regexp_full_match(text, '-?\d+,000')) FILTER (WHERE regexp_matches(text, ',\d{3}')) AS doubts_comma
    FROM written_ids
    WHERE unmarked IS NOT NULL
    GROUP BY side
),

of_texts AS (
    SELECT
        side,
        count(unmarked) > 0 AS has_marked,
        count(unmarked) < count(*) AS has_code,
        bool_or(regexp_full_match(text, '-?\d+[.,]\d+')) AS may_have_fraction,
        bool_or(regexp_full_match(text, '-?\d+[.,]\d+') AND unmarked IS NULL) AS has_fraction
    FROM written_ids
    WHERE text IS NOT NULL
    GROUP BY side
)

SELECT
    of_texts.*,
    of_marked.* EXCLUDE (side),
    (
        SELECT min(twins.twin) FROM twins
        WHERE twins.side = of_texts.side
    ) AS twin
FROM of_texts
LEFT JOIN of_marked ON of_texts.side = of_marked.side
ORDER BY of_texts.side DESC
