-- What each tier of candidates is called, and the fixed point of its scores. One row per tier.
SELECT *
FROM (
    VALUES (1, $own_source, $own_unit), (0, 'neighbours', $score_unit), (-1, 'rules', $share_unit)
) AS named (tier, source, unit);
