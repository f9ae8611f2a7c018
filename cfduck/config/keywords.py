"""The keywords of the public functions, as an editor and help() show them. Each is the flag of the same name.

Their meanings, defaults and checks are in `settings` and `reading`; a test keeps the names in step.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from inspect import Parameter, signature
from typing import Any, TypedDict, TypeVar, get_args

PathLike = str | os.PathLike[str]
# A list can also be one value, or text with commas.
Names = str | Iterable[str]
Ids = str | int | Iterable[str | int]
# A path or glob, a pandas or Polars frame, an Arrow table, a DuckDB relation, or a list of these.
Rows = Any

F = TypeVar("F", bound=Callable[..., Any])


class Machine(TypedDict, total=False):
    config: PathLike | None
    memory_limit: str | None
    threads: int | None
    temp_dir: PathLike | None
    batch_size: int | None


class Resources(Machine, total=False):
    max_pairs: float | None
    cluster: str | None
    shared_dir: PathLike | None
    keep_stages: PathLike | None


class Output(TypedDict, total=False):
    db: PathLike | None
    replace: bool


class Reporting(TypedDict, total=False):
    html: PathLike | None


class Reading(TypedDict, total=False):
    user: str | None
    item: str | None
    time: str | None
    rating: str | None
    unrated: str | float | Iterable[float] | None
    quantity: str | None
    order: str | None
    value: str | None
    count: str | None
    position: str | None
    segment: str | None
    event: str | None
    event_weights: str | Mapping[str, float] | None
    skip_users: Ids | None
    skip_items: Ids | None
    table: str | None
    sheet: str | None
    test: Rows
    test_table: str | None
    items: Rows
    items_table: str | None
    items_id: str | None
    item_name: str | None
    item_category: str | None
    date_order: str | None
    decimal: str | None
    encoding: str | None
    no_header: bool
    layout: str | None


class Holdout(TypedDict, total=False):
    backtest: int | None
    horizon: float | None
    last: int | None
    cut: str | date | None
    share: float | None
    seed: int | None


class Comparing(TypedDict, total=False):
    compare: Names | Mapping[str, Rows] | None


class Grid(TypedDict, total=False):
    methods: Names | None
    similarity: Names | None
    k: str | int | Iterable[int] | None
    vote: Names | None
    trend: str | float | Iterable[str | float | None] | None
    user_share: float | None
    alpha: float | None
    beta: float | None
    gamma: float | None
    delta: float | None
    shrinkage: float | None
    window: int | None
    gap_power: float | None


class Modelling(TypedDict, total=False):
    top: int | None
    min_overlap: int | None
    counts: str | None
    half_life: float | None
    rating_scale: str | tuple[float, float] | None
    repeats: bool
    within_category: bool
    extend_with_rules: bool
    catalogue_order: bool


class Storing(TypedDict, total=False):
    store: str | None


class Fit(Output, Reading, Grid, Modelling, Resources, total=False):
    pass


class Sweep(Fit, Holdout, Comparing, total=False):
    pass


class Run(Sweep, Reporting, Storing, total=False):
    pass


class Tune(Run, total=False):
    trials: int | None


class Update(Reading, Resources, total=False):
    pass


class Rerun(Reporting, Holdout, Comparing, Grid, Modelling, Storing, Resources, total=False):
    pass


class Demo(Output, Reporting, Modelling, Resources, total=False):
    subscribers: int | None
    seed: int | None


class Export(Machine, total=False):
    top: int | None
    users: Rows
    allow_file: Rows
    deny_file: Rows
    exclude: Rows
    max_per_category: int | None
    table: str | None
    sheet: str | None
    encoding: str | None
    overwrite: bool
    plain: bool


class ListControls(TypedDict, total=False):
    top: int | None
    allow: Ids | None
    deny: Ids | None
    category: str | None
    repeats: bool | None
    ignore: Ids | None


class SimilarControls(TypedDict, total=False):
    top: int | None
    allow: Ids | None
    deny: Ids | None
    category: str | None
    min_overlap: int | None


def spelt_out(function: F) -> F:
    """Make help() list the keywords that `**options: Unpack[...]` stands for."""
    declared = signature(function)
    *named, options = declared.parameters.values()
    (keywords,) = get_args(options.annotation)
    named += [
        Parameter(name, Parameter.KEYWORD_ONLY, default=False if kind is bool else None, annotation=kind)
        for name, kind in keywords.__annotations__.items()
    ]
    function.__signature__ = declared.replace(parameters=named)  # type: ignore[attr-defined]
    return function
