-- cf.model_facts: what it takes to score from the stored tables, and a digest that tells this model from another.
-- One row.
-- reads: stored_ranked_items, stored_members, histories, item_rules, stored_ratings
SELECT
    md5(concat_ws(
        '-',
        $recipe,
        (SELECT sum(hash(hash(stored_ranked_items))) FROM stored_ranked_items),
        (SELECT sum(hash(hash(stored_members))) FROM stored_members),
        (SELECT sum(hash(hash(histories))) FROM histories),
        (SELECT sum(hash(hash(item_rules))) FROM item_rules),
        (SELECT sum(hash(hash(stored_ratings))) FROM stored_ratings)
    )) AS model_id,
    $longest_history::INTEGER AS longest_history,
    $strongest::DOUBLE AS strongest,
    $is_personal_rival::BOOLEAN AS is_personal_rival,
    $span::BIGINT AS span,
    $user_unit::DOUBLE AS user_unit,
    $item_unit::DOUBLE AS item_unit;
