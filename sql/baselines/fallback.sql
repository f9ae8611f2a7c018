-- The items in index order, which fill short lists where the recent list does not. One row per item.
-- title: fixed fallback list
-- needs: falls_back_on_index
-- reads: ranked_items
-- supplies: baseline
SELECT
    item,
    -item AS score
FROM ranked_items;
