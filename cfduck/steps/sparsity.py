"""The sparsity sweep: the chosen setting on ever fewer training rows, for the same users and held-out rows."""

from cfduck.runtime.scope import Scope
from cfduck.runtime.workspace import Workspace
from cfduck.steps.baselines import POPULAR
from cfduck.steps.choose import Choice
from cfduck.steps.panel import Panel
from cfduck.steps.prepare import prepare

SHARES = (0.75, 0.55, 0.40, 0.25)
SEED_OFFSET = 9100
# With this many hits a hit rate is known to a tenth, so the users of later rounds are left out.
ENOUGH_HITS = 100


def sparsity_sweep(space: Workspace, home: Scope, known: Scope, choice: Choice) -> None:
    """Leave `sparsity_sweep` in `home`. The choice was made on all the `known` rows."""
    from cfduck.study.streams import walk

    whole, contenders, fallback = choice.panel, choice.numbered(POPULAR, choice.setting), choice.fallback
    fit = whole.scope.parameters
    hit_rate = next(row["hit_rate"] for row in home.rows("sweep") if row["chosen"])
    known.set(last_round=sum(end * hit_rate < ENOUGH_HITS for end in choice.round_ends))
    shown = {"settings": list(contenders), "chosen": home.parameters["chosen"]}
    home.collect("sparsity_sweep", "sparsity_row", whole.scope, share=1, **shown)
    # What counts as liked must not move with the rows that happen to be kept.
    scale = {"low": fit["low"], "high": fit["high"]}
    with whole.scope.child("thinning") as thinning:
        with thinning.given("stream", {"state": walk(fit["seed"] + SEED_OFFSET, fit["fitted_rows"])}):
            thinning.keep("thinning_order", dict(known.table("interactions").constants))
        for share in SHARES:
            with known.child(f"share{share * 100:.0f}", share=share, **scale) as thinner:
                thinner.bind(thinning_order=thinning.table("thinning_order"))
                panel = Panel(
                    space, prepare(thinner, [*contenders.values(), fallback], fitted="thinned"), "first_choosers"
                )
                panel.try_all(contenders, fallback)
                home.collect("sparsity_sweep", "sparsity_row", panel.scope, **shown)
