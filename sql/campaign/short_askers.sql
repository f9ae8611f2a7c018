-- The askers whose scored items do not fill their list. One row per asker.
-- reads: scored_heads
-- supplies: askers
SELECT * FROM scored_heads
WHERE len(keys) < $top;
