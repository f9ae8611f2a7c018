-- The body of cf.user_id_of and cf.item_id_of: $given as an id of the stored type, so that 1 and '1' are the
-- same user. Where ids are numbers ($numeric), 1.0 is 1 too, but 1.5 and '01' are nobody.
SELECT try_cast(
    CASE
        WHEN $numeric THEN nullif(regexp_extract($given::VARCHAR, '^(0|-?[1-9][0-9]*)(\.0+)?$', 1), '')
        ELSE $given::VARCHAR
    END AS $id_type
);
