-- The body of cf.as_user_id and cf.as_item_id: $given as an id of the stored type, so that 1 and '1' are the
-- same user. Where ids are numbers ($numeric), 1.0 is 1 too, but 1.5 and '01' are nobody.
SELECT TRY_CAST(
    if(
        $numeric,
        nullif(regexp_extract($given::VARCHAR, '^(0|-?[1-9][0-9]*)(\.0+)?$', 1), ''),
        $given::VARCHAR
    ) AS $id_type
);
