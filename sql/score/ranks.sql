-- Step 6. Each user's $top best items, best first: by tier, then by score, and among equals by the lower index.
-- One row per setting and user who has a score.
-- The key is ORDER BY tier DESC, points DESC, item ASC in one number (sql/functions.sql), which DuckDB ranks faster.
-- reads: final_scores
-- supplies: tops
SELECT
    setting,
    user_index,
    max(list_key(tier, points, item, $span), $top) AS keys
FROM final_scores
GROUP BY setting, user_index;
