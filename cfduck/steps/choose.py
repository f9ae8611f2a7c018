"""The first half of an evaluation: compare the settings and the baselines on the choosing users."""

import json
from dataclasses import dataclass

from cfduck.config.grid import Axes, list_settings, study_settings
from cfduck.config.job import Job
from cfduck.config.models import Baseline, Contender, Setting
from cfduck.config.settings import PERSONAL
from cfduck.errors import CfduckError
from cfduck.runtime.scope import Scope
from cfduck.runtime.workspace import Workspace
from cfduck.steps.baselines import BY_INDEX, POPULAR, baselines
from cfduck.steps.panel import Panel
from cfduck.steps.prepare import prepare
from cfduck.steps.race import MOST_CHOOSERS, Race, round_ends
from cfduck.steps.search import search, starts
from cfduck.steps.split import FEWEST_TO_DIVIDE, Period
from cfduck.text import shown

# Enough for every family of the default grid to keep its neighbours from round to round.
KEPT_IN_A_RACE = 6


@dataclass(frozen=True)
class Choice:
    """`rivals` has each baseline at its best half-life. `winner` is the rival that no method beat, if any."""

    fit: Scope
    panel: Panel
    numbers: dict[Contender, int]
    setting: Setting
    rivals: list[Baseline]
    fallback: Baseline
    winner: Baseline | None
    # Whether other users are left to judge.
    is_divided: bool
    round_ends: list[int]

    @property
    def contenders(self) -> dict[int, Contender]:
        return self.numbered(*self.rivals, self.setting)

    def numbered(self, *contenders: Contender) -> dict[int, Contender]:
        return {self.numbers[one]: one for one in contenders}


def choose(space: Workspace, job: Job, axes: Axes, home: Scope, period: Period) -> Choice:
    """Leave `choosers`, `sweep` and `popularity_bias` in `home`."""
    is_exact = not axes.is_race
    is_divided = not is_exact and period.counts["returning_users"] >= FEWEST_TO_DIVIDE
    ends = round_ends(period.counts["returning_users"] // 2) if is_divided else []
    most = MOST_CHOOSERS if is_divided else None
    home.collect("choosers", "choosers", period.known, most_choosers=most, round_ends=ends)
    period.known.bind(choosers=home.table("choosers"))
    settings = _settings(job, axes)
    entered = baselines(period.known)
    # In the order of popularity, the index is no second rival.
    names = {one.name: None for one in entered if one != BY_INDEX or job.modelling.catalogue_order}
    if job.storing.store is not None and job.storing.store not in (PERSONAL, *names):
        raise CfduckError(
            f"--store cannot be {shown(job.storing.store)} here: choose from {', '.join([PERSONAL, *names])}."
        )
    fit = prepare(period.known.child("fit"), [*entered, *settings])
    panel = Panel(space, fit, "choosers", with_ranks=is_exact)
    if not is_exact:
        panel.sides.capacity = KEPT_IN_A_RACE
    race = Race(panel, 1 + len(ends), space.resources.max_pairs, may_skip=not job.grid.methods)
    race.enter_baselines(entered)
    if job.procedure == "tune":
        with space.progress.task("  trials", job.search.trials) as done:
            search(race, job.grid, axes, job.search.trials, done)
    else:
        race.enter(settings)
    setting = race.cheapest_leader() if is_divided and job.procedure == "run" else race.leader()
    space.notes += [refusal.note(f"The {method} method was skipped.") for method, refusal in race.refusals.items()]
    rivals = [race.best_of(name) for name in names]
    strongest = max(rivals, key=race.merit)
    winner = None if race.merit(race.leader())[0] > race.merit(strongest)[0] else strongest
    _tabulate(home.set(chosen=race.numbers[setting]), race)
    return Choice(fit, panel, race.numbers, setting, rivals, panel.lister.fallback, winner, is_divided, ends)


def _settings(job: Job, axes: Axes) -> list[Setting]:
    if job.procedure == "tune":
        return axes.with_trends(job.grid, starts(job.grid, axes))
    return study_settings() if job.procedure == "demo" else list_settings(job.grid, axes)


def _tabulate(home: Scope, race: Race) -> None:
    described = [contender.columns() | {"setting": number} for contender, number in race.numbers.items()]
    chosen = home.parameters["chosen"]
    with race.panel.scope.child("tables", described=json.dumps(described), chosen=chosen, leader=chosen) as tables:
        if not race.panel.with_ranks:
            tables.bind(all_mean_ranks="no_mean_ranks")
        for name in "exposure", "popularity_bands":
            tables.keep(name)
        for name in "sweep", "popularity_bias":
            home.collect(name, name, tables, popular=race.numbers[POPULAR])
