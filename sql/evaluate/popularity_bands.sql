-- Each item's band: the bestsellers that make up the first third of the training choices are the head, the
-- next third the middle, and the rest the long tail. One row per item.
-- reads: ranked_items
SELECT
    item,
    popularity,
    least(
        2,
        3 * (sum(popularity) OVER (ORDER BY popularity DESC, item ASC) - popularity)
        // greatest(1, sum(popularity) OVER ())
    )::INTEGER AS band
FROM ranked_items;
