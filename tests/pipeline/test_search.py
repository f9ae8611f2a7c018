from itertools import islice

from cfduck.config.settings import Grid
from cfduck.steps.search import proposals


def test_the_search_climbs_to_the_top_of_a_smooth_hill_and_never_repeats():
    def height(setting):
        similarity = setting.similarity
        distances = (similarity.beta - 0.8, similarity.gamma - 0.3, similarity.delta - 0.25, similarity.shrinkage)
        return -sum(distance**2 for distance in distances) - abs(setting.k - 300) / 1000

    scores = {}
    for setting in islice(proposals(Grid(methods="user"), scores), 30):
        assert setting not in scores
        scores[setting] = height(setting)
    best = max(scores, key=scores.get)
    assert (best.k, best.similarity.beta, best.similarity.gamma, best.similarity.delta) == (300, 0.8, 0.3, 0.25)


def test_the_search_follows_a_ridge_that_no_single_axis_can_climb():
    def height(setting):
        gamma, delta = setting.similarity.gamma, setting.similarity.delta
        return 1 - 10 * abs(gamma + 2 * delta - 1) - (delta - 0.35) ** 2

    scores = {}
    for setting in islice(proposals(Grid(methods="user"), scores), 30):
        scores[setting] = height(setting)
    best = max(scores, key=scores.get).similarity
    assert (best.gamma, best.delta) == (0.3, 0.35)


def test_a_given_power_stays_fixed():
    scores = {}
    for setting in islice(proposals(Grid(gamma=0.4), scores), 60):
        scores[setting] = setting.similarity.delta - setting.similarity.gamma
    assert {setting.similarity.gamma for setting in scores} == {0.4}
    assert max(setting.similarity.delta for setting in scores) == 0.6
