-- The histories of the user's neighbours: all that one answer needs. One row per profile and item.
SELECT histories.*
FROM cf.histories
SEMI JOIN own_neighbours ON histories.profile = own_neighbours.via;
