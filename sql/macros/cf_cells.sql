-- The one rating asked for. An unknown user or item has a NULL index, and so no bias and no neighbour.
-- reads: cf_asker, cf_subject
-- supplies: cells
SELECT
    (SELECT cf_asker.user_index FROM cf_asker) AS user_index,
    (SELECT cf_subject.item FROM cf_subject) AS item;
