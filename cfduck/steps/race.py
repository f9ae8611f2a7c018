"""Chooses a setting. All start on a few hundred users, and those that are clearly behind go no further."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from cfduck.config.models import Baseline, Contender, Setting
from cfduck.runtime.engine import Row
from cfduck.steps.baselines import BY_INDEX, RECENT, is_personal
from cfduck.steps.neighbours import TooMuchWork
from cfduck.steps.panel import Panel

MOST_CHOOSERS = 3_000
ROUND_ENDS = (300, 1_000)
# A setting drops out when it is this many standard errors behind the leader, user by user.
CLEARLY_BEHIND = 2.0
MOST_OF_A_METHOD = 2
# A cheaper setting is taken if it is within one standard error of the leader, and behind by no more than this share
# of its recall for each halving of the work.
WORTH_HALF_THE_WORK = 0.02
# Up to this many pairs and votes a fit takes seconds, and no saving is worth any loss.
CHEAP_WORK = 100_000_000


def round_ends(choosers: int) -> list[int]:
    """After how many users each round but the last ends. A last round needs half as many again to be worth its cost."""
    return [end for end in ROUND_ENDS if choosers >= 1.5 * end]


class Race:
    def __init__(self, panel: Panel, rounds: int, limit: float, *, may_skip: bool) -> None:
        """With `may_skip`, a method that is too much work is left out, as long as another is not."""
        self.panel = panel
        self.rounds = rounds
        self.limit = limit
        self.may_skip = may_skip
        self.numbers: dict[Contender, int] = {}
        self.refusals: dict[str, TooMuchWork] = {}
        # The settings that have run every round.
        self.finishers: list[Setting] = []
        self._accuracy: dict[int, Row] = {}

    def enter_baselines(self, baselines: Sequence[Baseline]) -> None:
        """Try them on everybody, and take the fallback from them. A personal one needs the fallback, so comes last."""
        numbered = {self._number(baseline): baseline for baseline in baselines}
        shared = {number: one for number, one in numbered.items() if not is_personal(self.panel.scope, one)}
        self.panel.try_baselines(shared)
        self._read_accuracy()
        lister = self.panel.lister
        lister.fallback = BY_INDEX if BY_INDEX in baselines else self.best_of(RECENT)
        lister.forget_orders()
        self.panel.try_baselines({number: one for number, one in numbered.items() if number not in shared})

    def enter(self, settings: Sequence[Setting], patience: float = CLEARLY_BEHIND) -> None:
        """Race them against each other, or against the best so far."""
        running = [setting for setting in settings if setting not in self.numbers]
        for round_ in range(self.rounds):
            running = self._run(running, round_)
            if not running:
                return
            self._read_accuracy()
            if round_ + 1 < self.rounds:
                leads = self._leads(max(self.finishers or running, key=self.merit))
                running = [one for one in running if leads[one]["behind"] <= patience * leads[one]["error"]]
                running = self._best_of_each_method(running)
        self.finishers += running

    def merit(self, contender: Contender) -> tuple[float, float, int]:
        """Recall, then NDCG, then the order of entry. What a sum's rounding leaves is no lead."""
        row = self._accuracy[self.numbers[contender]]
        return round(row["recall"], 9), round(row["ndcg"], 9), -row["setting"]

    def best_of(self, name: str) -> Baseline:
        """A baseline at its best half-life."""
        return max((one for one in self.numbers if isinstance(one, Baseline) and one.name == name), key=self.merit)

    def leader(self) -> Setting:
        if not self.finishers:
            raise next(iter(self.refusals.values()))
        return max(self.finishers, key=self.merit)

    def cheapest_leader(self) -> Setting:
        """The cheapest to fit of the settings that these users cannot tell from the leader."""
        leader, costs = self.leader(), self.panel.scope.row("costs")
        leads, recall = self._leads(leader), self.merit(leader)[0]
        work = {one: max(CHEAP_WORK, _work(one, costs)) for one in self.finishers}
        close = [one for one in self.finishers if is_worth_its_loss(leads[one], recall, work[leader] / work[one])]
        return max(close, key=lambda setting: (-work[setting], self.merit(setting)))

    def _best_of_each_method(self, settings: list[Setting]) -> list[Setting]:
        """A method's settings are much alike, so only its best few go on, each with all its trends."""
        best: dict[str, dict[Setting, None]] = defaultdict(dict)
        for setting in sorted(settings, key=self.merit, reverse=True):
            if len(best[setting.method]) < MOST_OF_A_METHOD:
                best[setting.method][replace(setting, trend=None)] = None
        return [setting for setting in settings if replace(setting, trend=None) in best[setting.method]]

    def _run(self, settings: list[Setting], round_: int) -> list[Setting]:
        families: dict[Setting, list[Setting]] = defaultdict(list)
        for setting in settings:
            families[setting.family].append(setting)
        ran = []
        for family in families.values():
            known = dict(self.numbers)
            try:
                self.panel.try_family({self._number(one): one for one in family}, round_, self.limit)
                ran += family
            except TooMuchWork as refusal:
                if not self.may_skip:
                    raise
                self.numbers, self.refusals[family[0].method] = known, refusal
        self.panel.measure([self.numbers[setting] for setting in ran], round_)
        return ran

    def _number(self, contender: Contender) -> int:
        return self.numbers.setdefault(contender, len(self.numbers))

    def _read_accuracy(self) -> None:
        self._accuracy = {row["setting"]: row for row in self.panel.scope.rows("accuracy")}

    def _leads(self, leader: Setting) -> dict[Contender, Row]:
        rows = {row["setting"]: row for row in self.panel.scope.rows("leads", leader=self.numbers[leader])}
        return {contender: rows[number] for contender, number in self.numbers.items()}


def is_worth_its_loss(lead: Row, leading_recall: float, times_cheaper: float) -> bool:
    return bool(lead["behind"] <= min(lead["error"], WORTH_HALF_THE_WORK * leading_recall * math.log2(times_cheaper)))


def _work(setting: Setting, costs: Row) -> int:
    """The pairs and votes of a fit for everybody."""
    window = setting.similarity.window
    pairs = 2 * window * costs["choices"] if window else sum(costs[f"{side}_pairs"] for side in setting.sides)
    return int(pairs + len(setting.sides) * setting.k * costs["choices"])
