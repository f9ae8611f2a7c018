-- How many test rows have a pair that is in the log too. One row.
-- reads: events
SELECT count(*) AS rows
FROM events AS tested
SEMI JOIN events AS trained
    ON tested.user_index = trained.user_index AND tested.item_key = trained.item_key AND NOT trained.is_test
WHERE tested.is_test
