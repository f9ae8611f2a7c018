-- The longest list that the filters and the cap would allow, and how much was sent to the average user. One row.
-- reads: offered_items, sent_pairs, addressees
SELECT
    (SELECT count(offered_items.head) FROM offered_items) AS room,
    (SELECT count(*) FROM sent_pairs) // (SELECT count(*) FROM addressees) AS sent;
