"""The steps of `tune`, on landscapes whose top is known."""

from itertools import islice

from cfduck.config.grid import Axes
from cfduck.config.settings import Grid
from cfduck.steps.search import proposals, starts


def climb(grid, height, trials):
    """{setting: height} for the starts and the proposals, none of which may come twice."""
    heights = {setting: height(setting) for setting in starts(grid, Axes(by_order=True))}
    for setting in islice(proposals(grid, lambda: max(heights, key=heights.get), set(heights)), trials):
        assert setting not in heights
        heights[setting] = height(setting)
    return heights


def test_the_search_climbs_to_the_top_of_a_smooth_hill():
    def height(setting):
        similarity = setting.similarity
        distances = (similarity.beta - 0.8, similarity.gamma - 0.3, similarity.delta - 0.25, similarity.shrinkage)
        return -sum(distance**2 for distance in distances) - abs(setting.k - 300) / 1000

    heights = climb(Grid(methods="user", similarity="rare"), height, 30)
    best = max(heights, key=heights.get)
    assert (best.k, best.similarity.beta, best.similarity.gamma, best.similarity.delta) == (300, 0.8, 0.3, 0.25)


def test_the_search_follows_a_ridge_that_no_single_axis_can_climb():
    def height(setting):
        gamma, delta = setting.similarity.gamma, setting.similarity.delta
        return 1 - 10 * abs(gamma + 2 * delta - 1) - (delta - 0.35) ** 2

    heights = climb(Grid(methods="user", similarity="rare"), height, 30)
    best = max(heights, key=heights.get).similarity
    assert (best.gamma, best.delta) == (0.3, 0.35)


def test_the_search_finds_the_window_and_the_gap_power_of_next():
    def height(setting):
        return -abs(setting.similarity.window - 3) - abs(setting.similarity.gap_power - 1.1)

    heights = climb(Grid(methods="next"), height, 30)
    best = max(heights, key=heights.get).similarity
    assert (best.window, best.gap_power) == (3, 1.1)


def test_a_given_power_stays_fixed():
    heights = climb(Grid(gamma=0.4), lambda setting: setting.similarity.delta - setting.similarity.gamma, 60)
    assert {setting.similarity.gamma for setting in heights} == {0.4}
    assert max(setting.similarity.delta for setting in heights) == 0.6
