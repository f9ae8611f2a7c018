-- A baseline that is the same for everybody scores nothing: it only fills. No rows.
-- supplies: tops
SELECT
    0 AS setting,
    0 AS user_index,
    []::BIGINT[] AS keys,
    NULL::MAP (BIGINT, UBIGINT) AS by_key,
    NULL::MAP (INTEGER, UBIGINT) AS by_place
WHERE FALSE;
