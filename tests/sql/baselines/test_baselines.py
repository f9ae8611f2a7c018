from one_file import rows, select

ITEMS = rows("item, popularity", (0, 2), (1, 5))


def test_popular():
    assert select("popular", "item, score", ranked_items=ITEMS) == [(0, 2), (1, 5)]


def test_fallback():
    assert select("fallback", "list(item ORDER BY score DESC)", ranked_items=ITEMS) == [[0, 1]]


def test_recent():
    recency = rows("half_life, era, item, recent", (7, 0, 1, 0.5), (7, 1, 1, 0.25), (7, 0, 2, 0.0), (14, 0, 1, 0.7))
    assert select("recent", "era, item, score", recency=recency, recent_half_life=7) == [(0, 1, 0.5), (1, 1, 0.25)]


def test_again():
    histories = rows("profile, item, strength, orders", (0, 1, 1, 3), (0, 2, 0, 1))
    assert select("again", "profile, item, score", histories=histories) == [(0, 1, 3)]
