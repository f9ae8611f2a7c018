-- How many categories there are. One row.
-- reads: items
SELECT count(DISTINCT category) AS categories
FROM items;
