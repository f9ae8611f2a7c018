-- The settings and rivals on the choosing users: the chosen one, then those that stayed in the race longest.
-- One row per setting. `behind` is the chosen one's lead on the users that both had; `ahead` is the reverse.
SELECT
    *,
    -behind AS ahead,
    -behind_high AS ahead_low,
    -behind_low AS ahead_high,
    behind_low <= 0 AND behind_high >= 0 AS within_chance,
    -- The leading five settings, and the best form of each rival.
    row_number() OVER (
        PARTITION BY if(k IS NULL, method, '') ORDER BY chosen DESC, users DESC, behind ASC, setting ASC
    ) <= if(k IS NULL, 1, 5)
    AND (k IS NOT NULL OR method IN (SELECT contenders.contender FROM cf.contenders)) AS is_drawn,
    count(k) OVER () AS settings,
    min(users) OVER () < max(users) OVER () AS was_raced
FROM cf.sweep
ORDER BY chosen DESC, k IS NULL ASC, users DESC, behind ASC, setting ASC;
