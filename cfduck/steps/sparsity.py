"""The sparsity sweep: the chosen setting on ever fewer training rows, for the same users and held-out rows."""

from collections.abc import Mapping

from cfduck.config.models import Baseline, Contender
from cfduck.runtime.scope import Scope
from cfduck.runtime.workspace import Workspace
from cfduck.steps.panel import Panel
from cfduck.steps.prepare import prepare

SHARES = (0.75, 0.55, 0.40, 0.25)
SEED_OFFSET = 9100


def sparsity_sweep(
    space: Workspace, home: Scope, known: Scope, whole: Panel, contenders: Mapping[int, Contender], fallback: Baseline
) -> None:
    """Leave `sparsity_sweep` in `home`. `whole` has tried the `contenders` on all the `known` rows."""
    import numpy as np

    from cfduck.study.streams import walk

    fit = whole.scope.parameters
    shown = {"settings": list(contenders), "chosen": home.parameters["chosen"]}
    home.collect("sparsity_sweep", "sparsity_row", whole.scope, share=1, **shown)
    # What counts as liked must not move with the rows that happen to be kept.
    scale = {"low": fit["low"], "high": fit["high"]}
    with whole.scope.child("thinning") as thinning:
        rows = fit["fitted_rows"]
        with thinning.given("stream", {"step": np.arange(rows), "state": walk(fit["seed"] + SEED_OFFSET, rows)}):
            thinning.keep("thinning_order")
        for share in SHARES:
            with known.child(f"share{share * 100:.0f}", share=share, **scale) as thinner:
                thinner.bind(thinning_order=thinning.table("thinning_order"))
                panel = Panel(space, prepare(thinner, [*contenders.values(), fallback], fitted="thinned"), "choosers")
                panel.try_all(contenders, fallback)
                home.collect("sparsity_sweep", "sparsity_row", panel.scope, **shown)
