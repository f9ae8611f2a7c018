-- The matches of the pairs whose overlap might reach the floor. All rows of a pair stay or go together.
-- with: neighbours/matches as every_match
SELECT *
FROM every_match
WHERE
    bit_count(mask & other_mask) * hub_term
    + (bit_count(low_word & other_low_word) + bit_count(high_word & other_high_word)) * other_term
    + head_start >= slope * other_norm;
