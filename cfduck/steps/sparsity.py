"""The sparsity sweep: the chosen setting on ever fewer training rows, against the same held-out rows."""

from dataclasses import replace

from cfduck.config.models import Setting
from cfduck.runtime.engine import Engine
from cfduck.runtime.workspace import Workspace
from cfduck.steps.evaluate import aim, try_setting
from cfduck.steps.frame import Frame, build_frame
from cfduck.steps.score import BASELINES, Scorer

SHARES = (0.75, 0.55, 0.40, 0.25)
SEED_OFFSET = 9100


def start_sparsity_sweep(engine: Engine, frame: Frame) -> None:
    """Take the first row of `sparsity_sweep`, for all training rows, from the sweep's own results."""
    (chosen,) = engine.execute("SELECT setting FROM sweep WHERE chosen")
    engine.create("evaluate/sparsity_sweep", share=1, chosen=chosen["setting"], **frame.parameters)


def sparsity_sweep(space: Workspace, frame: Frame, setting: Setting, seed: int) -> None:
    """Add the other rows. This replaces the frame's tables."""
    import numpy as np

    from cfduck.study.streams import walk

    engine = space.engine
    stream = {"step": np.arange(frame.fitted_rows), "state": walk(seed + SEED_OFFSET, frame.fitted_rows)}
    with engine.registered("stream", stream):
        engine.create("split/thinned")
    del stream
    # What counts as liked must not move with the rows that happen to be kept.
    modelling = replace(frame.modelling, rating_scale=(frame.low, frame.high) if frame.low < frame.high else None)
    for share in SHARES:
        thinner = build_frame(engine, f"thinned WHERE draw < {share}", modelling, by_rating=setting.vote == "rating")
        aim(engine, thinner)
        try_setting(Scorer(space, thinner), setting, BASELINES[:1])
        engine.append("evaluate/sparsity_sweep", "sparsity_sweep", share=share, chosen=1, **thinner.parameters)
    engine.drop("thinned")
