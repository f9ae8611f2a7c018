"""The second half of an evaluation: measure the one chosen setting and its rivals on the other users."""

import json
from statistics import NormalDist

from cfduck.config.models import Baseline, Setting
from cfduck.runtime.scope import Scope
from cfduck.runtime.workspace import Workspace
from cfduck.steps.baselines import title
from cfduck.steps.choose import Choice
from cfduck.steps.compare import listless_notes, try_compared
from cfduck.steps.panel import Panel

FALSE_CLAIMS = 0.05


def normal_quantile(settings: int = 1) -> float:
    """For a 95% interval that holds for the best of this many settings (Bonferroni)."""
    return NormalDist().inv_cdf(1 - FALSE_CLAIMS / 2 / settings)


def judge_period(space: Workspace, home: Scope, fit: Scope, choice: Choice) -> None:
    """Add one period's results to those in `home`."""
    is_latest = fit is choice.fit
    fit.set(sets_choosers_aside=choice.is_divided or is_latest)
    if is_latest and not choice.is_divided:
        _gather(home, choice.panel, choice)
    if fit.count("judges"):
        panel = Panel(space, fit, "judges")
        if is_latest:
            panel.sides.build_on(choice.panel.sides)
        with panel.scope:
            panel.try_all(choice.contenders, choice.fallback)
            _gather(home, panel, choice)


def give_verdict(space: Workspace, home: Scope, choice: Choice) -> list[str]:
    """Leave in `home` the tables that follow from all periods' results. Returns their names."""
    tried = sum(isinstance(contender, Setting) for contender in choice.numbers)
    entrants = [
        {"setting": number, "contender": one.name, "title": title(one), "kind": "rival", "half_life": one.half_life}
        if isinstance(one, Baseline)
        else {"setting": number, "contender": one.method, "title": "personal lists", "kind": "method"}
        for number, one in choice.contenders.items()
    ]
    compared = _compared(home, choice)
    entrants += [{"setting": n, "contender": name, "title": name, "kind": "compared"} for n, name in compared.items()]
    home.set(contender_list=json.dumps(entrants), settings_tried=tried)
    # A lead needs more evidence where the same users chose the setting, or where the choosing users saw none.
    home.set(wide_z=normal_quantile(1 if choice.is_divided and not choice.winner else tried))
    for name in "user_means", "contenders", "comparisons", "backtest":
        home.keep(name)
    space.notes += listless_notes(home, compared)
    optional = {"segment_results": home.parameters["has_segment"], "compared_lists": compared}
    others = [name for name, is_made in optional.items() if is_made]
    return ["contenders", "backtest", "verdict", "history_results", "user_results", "user_groups", *others]


def _compared(home: Scope, choice: Choice) -> dict[int, str]:
    """The compared models' names, numbered after all settings."""
    return dict(enumerate(home.parameters["compared"], max(choice.numbers.values()) + 1))


def _gather(home: Scope, panel: Panel, choice: Choice) -> None:
    compared = _compared(home, choice)
    try_compared(panel, compared)
    home.collect("all_results", "results", panel.scope, settings=[*choice.contenders, *compared])
    home.collect("all_shown", "shown_items", panel.scope, chosen=home.parameters["chosen"])
