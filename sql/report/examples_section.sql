-- What the stored lists offer most often because of three popular and three less popular items, and what a new
-- user gets. One row per item and offer. Nothing is shown that rests on fewer than three people.
WITH ranked AS (
    SELECT
        item_id,
        name,
        category,
        popularity,
        row_number() OVER by_popularity AS place,
        (sum(popularity) OVER by_popularity - popularity) / sum(popularity) OVER () AS choices_before
    FROM cf.ranked_items
    WHERE popularity >= 3
    WINDOW by_popularity AS (ORDER BY popularity DESC, item ASC)
),

-- The first items of the head, the middle and the long tail, which each have a third of all choices.
shortlist AS (
    SELECT *
    FROM ranked
    QUALIFY row_number() OVER (PARTITION BY floor(3 * choices_before) ORDER BY place) <= 200
),

offers AS (
    SELECT
        because_item_id,
        item_id,
        count(*) AS lists
    FROM cf.recommendations
    WHERE because_item_id IN (SELECT shortlist.item_id FROM shortlist)
    GROUP BY because_item_id, item_id
    HAVING count(*) >= 3
),

-- A reason has the offer among its neighbours, or is among the offer's.
links AS (
    SELECT
        offers.*,
        near.common
    FROM offers
    INNER JOIN cf.item_neighbours AS near
        ON offers.because_item_id = near.item_id AND offers.item_id = near.neighbour_id
    UNION
    SELECT
        offers.*,
        near.common
    FROM offers
    INNER JOIN cf.item_neighbours AS near
        ON offers.item_id = near.item_id AND offers.because_item_id = near.neighbour_id
),

backed AS (
    SELECT
        shortlist.place,
        shortlist.item_id,
        shortlist.name,
        shortlist.category,
        shortlist.popularity,
        links.item_id AS offer_id,
        links.lists,
        links.common,
        row_number() OVER (PARTITION BY shortlist.place ORDER BY links.lists DESC, links.item_id ASC) AS rank,
        least(3, count(*) OVER (PARTITION BY shortlist.place)) AS offers_shown
    FROM links
    INNER JOIN shortlist ON links.because_item_id = shortlist.item_id
    WHERE links.common >= 3
),

banded AS (
    SELECT
        *,
        if(dense_rank() OVER (ORDER BY place) <= 3, 'popular', 'less popular') AS band
    FROM backed
    WHERE rank <= 3
),

picked AS (
    SELECT * EXCLUDE (offers_shown)
    FROM banded
    QUALIFY dense_rank() OVER (PARTITION BY band ORDER BY offers_shown DESC, place DESC) <= 3
    UNION ALL BY NAME
    SELECT
        'new user' AS band,
        rank,
        item_id AS offer_id
    FROM cf.recommend(NULL, top := 3)
)

SELECT
    picked.*,
    offered.name AS offer_name,
    offered.category AS offer_category
FROM picked
INNER JOIN cf.ranked_items AS offered ON picked.offer_id = offered.item_id
WHERE offered.popularity >= 3
ORDER BY picked.place ASC NULLS LAST, picked.rank ASC;
