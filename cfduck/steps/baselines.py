"""Finds the baselines. Each file of sql/baselines is one, and its header says when it applies."""

from cfduck.config.models import Baseline
from cfduck.runtime import graph
from cfduck.runtime.scope import Scope

POPULAR = Baseline("popular")
BY_INDEX = Baseline("fallback")
RECENT = "recent"
# For the fallback of a fit that has neither an evaluation nor a trend to take it from.
USUAL_HALF_LIFE = 14.0


def baselines(scope: Scope) -> list[Baseline]:
    """Those whose `needs` are all true parameters of the scope, at each of their half-lives. `popular` is first."""
    found = [
        Baseline(file.name, float(days) if days else None)
        for file in graph.in_stage("baselines")
        if all(scope.parameters[need] for need in file.fields.get("needs", ()))
        for days in file.fields.get("half_lives", ("",))
    ]
    return sorted(found, key=lambda baseline: baseline != POPULAR)


def usual_fallback(scope: Scope, trend: float | None) -> Baseline:
    return BY_INDEX if scope.parameters["falls_back_on_index"] else Baseline(RECENT, trend or USUAL_HALF_LIFE)


def title(baseline: Baseline) -> str:
    return ", ".join(graph.file(baseline.name).fields.get("title", (f"{baseline.name} list",)))


def is_personal(scope: Scope, baseline: Baseline) -> bool:
    return "profile" in scope.columns(baseline.name, recent_half_life=baseline.half_life)
