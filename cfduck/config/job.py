"""A command's options, sorted into their groups, and the paths that follow from them."""

import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from cfduck.config.exporting import Mailing, Writing
from cfduck.config.files import configured
from cfduck.config.options import Options, flag
from cfduck.config.reading import Reading, Source, is_pattern, origins
from cfduck.config.settings import (
    Comparing,
    Grid,
    Holdout,
    Machine,
    Modelling,
    Output,
    Reporting,
    Resources,
    Search,
    Stages,
    Storing,
    World,
)
from cfduck.errors import CfduckError
from cfduck.text import printable

# The option groups that each command takes.
GROUPS: dict[str, tuple[type[Options], ...]] = {
    "run": (Output, Reporting, Reading, Holdout, Comparing, Grid, Modelling, Storing, Resources, Stages),
    "tune": (Output, Reporting, Search, Reading, Holdout, Comparing, Grid, Modelling, Storing, Resources, Stages),
    "sweep": (Output, Reading, Holdout, Comparing, Grid, Modelling, Resources, Stages),
    "fit": (Output, Reading, Grid, Modelling, Resources, Stages),
    "update": (Reading, Resources, Stages),
    "rerun": (Reporting, Holdout, Comparing, Grid, Modelling, Storing, Resources, Stages),
    "demo": (Output, Reporting, World, Modelling, Resources, Stages),
    "export": (Mailing, Writing, Machine),
}
# These change no result, so the command that reproduces a run leaves them out.
INCIDENTAL = (Output, Reporting, Resources, Stages)
# These build on the rows that a database holds.
CONTINUING = ("update", "rerun")
USER_IDS = ("skip_users",)
STUDY_OPTIONS = {"top": 5, "catalogue_order": True}


def sorted_options(command: str, options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options that were given, there or by their `config`, and each of the command's groups by its name."""
    options = configured(command, GROUPS, options)
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    values = Job.defaults(command) | given
    groups: dict[str, Any] = {}
    unknown = set(options)
    for group in GROUPS[command]:
        names = {declared.name for declared in fields(group)}
        groups[group.__name__.lower()] = group(**{name: values[name] for name in names & values.keys()})
        unknown -= names
    if unknown:
        raise CfduckError(f"{command} has no option {min(unknown)!r}. See: cfduck {command} --help")
    return given, groups


@dataclass(frozen=True)
class Job:
    command: str
    log: Source | None
    given: Mapping[str, Any]
    # The command whose way of choosing a setting is followed: the job's own, except in a rerun.
    procedure: str
    output: Output = field(default_factory=Output)
    reporting: Reporting = field(default_factory=Reporting)
    reading: Reading = field(default_factory=Reading)
    holdout: Holdout = field(default_factory=Holdout)
    comparing: Comparing = field(default_factory=Comparing)
    grid: Grid = field(default_factory=Grid)
    search: Search = field(default_factory=Search)
    modelling: Modelling = field(default_factory=Modelling)
    storing: Storing = field(default_factory=Storing)
    resources: Resources = field(default_factory=Resources)
    stages: Stages = field(default_factory=Stages)
    world: World = field(default_factory=World)

    @classmethod
    def of(cls, command: str, log: Source | None, options: Mapping[str, Any]) -> "Job":
        given, groups = sorted_options(command, options)
        job = cls(command, log, given, command, **groups)
        if log is None and Reading in GROUPS[command]:
            raise CfduckError("No log was given. Give paths or frames.")
        if command == "demo":
            job = replace(job, holdout=Holdout(seed=job.world.seed))
        if job.reading.event_weights and not job.modelling.counts:
            job = replace(job, modelling=replace(job.modelling, counts="raw"))
        return job

    @staticmethod
    def defaults(command: str) -> dict[str, Any]:
        """Where a command's defaults differ from the option groups' own."""
        return STUDY_OPTIONS if command == "demo" else {}

    def given_of(self, group: type[Options]) -> dict[str, Any]:
        return {one.name: self.given[one.name] for one in fields(group) if one.name in self.given}

    def on(self, db: Any) -> "Job":
        return replace(self, output=replace(self.output, db=db))

    @property
    def db(self) -> Path:
        return Path(os.path.realpath(self.output.db or f"{self._stem}.duckdb"))

    @property
    def html(self) -> Path | None:
        """The report's path, if the command writes one."""
        return report_path(self.db, self.reporting.html) if Reporting in GROUPS[self.command] else None

    @property
    def has_test(self) -> bool:
        return self.reading.test is not None

    def command_line(self, *, public: bool = False) -> str:
        """The command that gives the same results, with files by name alone: a folder can be private.

        A `public` one names no user.
        """
        given = {**self.given, **{name: "ID,..." for name in USER_IDS if public and name in self.given}}
        words = ["cfduck", self.command, *(["DB"] if self.command in CONTINUING else []), *_names(self.log)]
        for group in GROUPS[self.command]:
            for name in [declared.name for declared in fields(group) if group not in INCIDENTAL]:
                if name == "compare":
                    for model, source in (self.comparing.compare or {}).items():
                        words += [flag(name), f"{model}={','.join(_names(source))}"]
                elif name in given:
                    words += [flag(name), *_flag_value(name, given[name])]
        return shlex.join(words)

    @property
    def _stem(self) -> str:
        first = next(iter(origins(self.log)), None)
        if not isinstance(first, Path):
            return "demo" if self.command == "demo" else "cfduck"
        if is_pattern(first) or first.is_dir():
            folder = next(path for path in (first, *first.parents) if not is_pattern(path))
            return folder.resolve().name or "cfduck"
        return (first.with_suffix("") if first.suffix.lower() == ".gz" else first).stem


def _names(source: Source | None) -> list[str]:
    return [
        printable(origin.name or str(origin)) if isinstance(origin, Path) else "DataFrame" for origin in origins(source)
    ]


def _flag_value(name: str, value: Any) -> list[str]:
    if value is True:
        return []
    if name in ("test", "items"):
        return _names(value)
    if isinstance(value, Mapping):
        value = [f"{key}={weight}" for key, weight in value.items()]
    return [",".join(map(str, value)) if isinstance(value, list | tuple | range) else str(value)]


def report_path(db: Path, html: Path | None) -> Path:
    return Path(os.path.realpath(html or db.with_suffix(".html")))
