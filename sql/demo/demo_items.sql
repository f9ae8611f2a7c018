-- The demo's services. One row per item.
-- supplies: items
SELECT
    generate_subscripts($domains, 1)::INTEGER - 1 AS item_key,
    item_key::BIGINT AS item_id,
    unnest($domains) AS category,
    category || ' service ' || item_key AS name,
    item_key AS catalogue_place
