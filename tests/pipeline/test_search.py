from itertools import islice

from cfduck.search import proposals
from cfduck.settings import Grid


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
