"""Tries contenders on a group of users, and keeps each one's lists and outcomes."""

from collections.abc import Iterable, Mapping

from cfduck.config.models import Baseline, Contender, Setting
from cfduck.runtime.scope import Scope
from cfduck.runtime.workspace import Workspace
from cfduck.steps.lists import Lister
from cfduck.steps.neighbours import NO_LIMIT
from cfduck.steps.sides import Sides


class Panel:
    def __init__(self, space: Workspace, fit: Scope, users: str, *, with_ranks: bool = False) -> None:
        """`users` is the file that supplies the `panel`."""
        self.scope = scope = fit.child(users).bind(panel=users, recipients="evaluated")
        scope.keep("targets")
        self.size = scope.keep("evaluated")
        self.with_ranks = with_ranks
        self.sides = Sides(space, scope, everybody=False)
        self.lister = Lister(space, scope, self.sides, with_ranks=with_ranks)

    def try_baselines(self, baselines: Mapping[int, Baseline]) -> None:
        for number, baseline in baselines.items():
            self._gather(self.lister.of_baseline(number, baseline))
        self.measure(list(baselines))

    def try_family(self, settings: Mapping[int, Setting], round_: int | None = None, limit: float = NO_LIMIT) -> None:
        """The caller measures them, which is cheaper for many families at once."""
        self._gather(self.lister.of_family(settings, round_, limit))

    def try_all(self, contenders: Mapping[int, Contender], fallback: Baseline) -> None:
        self.lister.fallback = fallback
        for number, one in contenders.items():
            if isinstance(one, Setting):
                self.try_family({number: one})
            else:
                self._gather(self.lister.of_baseline(number, one))
        self.measure(list(contenders))

    def measure(self, numbers: list[int], round_: int | None = None) -> None:
        if numbers:
            self.scope.collect("all_outcomes", "outcomes", settings=numbers, round=round_)

    def _gather(self, scopes: Iterable[Scope]) -> None:
        for scope in scopes:
            self.scope.collect("all_lists", "measured_lists", scope)
            if self.with_ranks:
                self.scope.collect("all_mean_ranks", "mean_ranks", scope)
