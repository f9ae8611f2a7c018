-- The weighted mean of the centred ratings of the K nearest who have one, for each K in $ks.
-- One row per question of the entities $first to $last and K, where there is a neighbour.
-- residual = Σ similarity * value / (Σ similarity + $damping)
-- reads: postings, questions, similarity
WITH witnesses AS (
    SELECT
        asking.entity,
        asking.feature,
        postings.entity AS neighbour,
        postings.value
    FROM postings
    INNER JOIN (
        SELECT * FROM questions
        WHERE questions.entity BETWEEN $first AND $last
    ) AS asking ON postings.feature = asking.feature
    WHERE postings.entity != asking.entity
),

nearest AS (
    SELECT
        witnesses.entity,
        witnesses.feature,
        witnesses.value,
        similarity.points,
        row_number() OVER (
            PARTITION BY witnesses.entity, witnesses.feature
            ORDER BY similarity.points * 4294967296 - witnesses.neighbour DESC
        ) AS rank
    FROM similarity
    INNER JOIN witnesses ON similarity.entity = witnesses.entity AND similarity.neighbour = witnesses.neighbour
    -- Below a millionth, a similarity is what rounding left of a zero.
    WHERE similarity.points > $unit / 1e6
    QUALIFY rank <= list_max($ks)
)

SELECT
    nearest.entity,
    nearest.feature,
    sizes_of_k.k::INTEGER AS k,
    count(*) AS neighbours,
    sum(round(nearest.points * nearest.value)) / (sum(nearest.points) + $damping * $unit) AS residual
FROM nearest
CROSS JOIN unnest($ks) AS sizes_of_k (k)
WHERE nearest.rank <= sizes_of_k.k
GROUP BY nearest.entity, nearest.feature, sizes_of_k.k;
