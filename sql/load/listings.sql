-- What the catalogues say of each item, the newest first. A new catalogue replaces the places of an earlier one.
-- One row per item that a catalogue has listed.
-- reads: judged_catalogue, earlier_spelt_labels
WITH listed_now AS (
    SELECT
        $item_spelling AS item_id,
        CASE WHEN item_number IS NOT NULL AND NOT $exact_items THEN item_rest END AS item_ending,
        name,
        category,
        (row_number() OVER (ORDER BY place) - 1)::INTEGER AS catalogue_place
    FROM judged_catalogue
    WHERE reason = 0
),

listed_before AS (
    SELECT * FROM earlier_spelt_labels
    WHERE is_listed
)

SELECT
    coalesce(listed_now.item_id, listed_before.item_id) AS item_id,
    if(listed_now.item_id IS NULL, listed_before.item_ending, listed_now.item_ending) AS item_ending,
    coalesce(listed_now.name, listed_before.name) AS name,
    coalesce(listed_now.category, listed_before.category) AS category,
    if(EXISTS (SELECT 1 FROM judged_catalogue), listed_now.catalogue_place, listed_before.catalogue_place)
        AS catalogue_place
FROM listed_now
FULL JOIN listed_before ON listed_now.item_id = listed_before.item_id
