"""Turns option groups into flags."""

from dataclasses import fields
from typing import Any

import click

from cfduck.config.job import GROUPS, Job
from cfduck.config.options import flag

CONFIG = "Take options from this TOML file, under the flags' names. Flags given here win."


class GroupedCommand(click.Command):
    """A command whose flags come from its option groups, and whose help keeps them apart."""

    def __init__(self, name: str, **settings: Any) -> None:
        super().__init__(name, **settings)
        self.sections = {group.__doc__ or "": _flags(group, name) for group in GROUPS[name]}
        self.sections["Options from a file"] = [click.Option(["--config"], metavar="FILE", help=CONFIG)]
        self.params += [option for options in self.sections.values() for option in options]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, options in self.sections.items():
            with formatter.section(heading.rstrip(".")):
                formatter.write_dl([record for option in options if (record := option.get_help_record(ctx))])


def _flags(group: Any, command: str) -> list[click.Option]:
    flags = []
    for declared in fields(group):
        metavar, text = declared.metadata["metavar"], declared.metadata["help"]
        default = Job.defaults(command).get(declared.name, declared.default)
        if default and isinstance(default, int | float) and metavar:
            text += f" Default: {default}."
        kind = {"is_flag": not metavar, "multiple": declared.metadata["repeatable"]}
        flags.append(click.Option([flag(declared.name)], metavar=metavar, help=text, callback=_given, **kind))
    return flags


def _given(_context: click.Context, _option: click.Parameter, value: Any) -> Any:
    """None for a flag that was left out, so that a --config file can supply it."""
    return None if value in (False, ()) else value
