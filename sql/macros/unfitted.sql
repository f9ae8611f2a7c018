-- The body of a macro whose $side has no stored neighbours: an empty list would mislead.
SELECT error('This database has no ' || $side || ' neighbours. Fit them with: cfduck fit LOG --methods ' || $side)
    AS rank;
