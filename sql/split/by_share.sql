-- --share: the events of a random $share of the pairs are later. One row per event.
-- reads: moments
-- supplies: divided_events
SELECT
    * EXCLUDE (draw, moment),
    draw < $share AS is_later
FROM moments;
