"""The command line. Each command wraps the Python function of the same name."""

import io
import signal
import sys
import warnings
from importlib import import_module
from typing import NoReturn

import click

from cfduck.errors import CfduckError, CfduckWarning
from cfduck.text import printable
from cfduck.version import __version__

# Each command's module is imported only when needed, so that a question does not load the pipeline.
MODULES = {
    "fitting": ("demo", "run", "sweep", "fit", "tune", "update", "rerun"),
    "asking": ("recommend", "similar", "together", "audience", "explain", "predict", "report"),
    "exporting": ("export",),
}
INTERRUPTED = 130


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in MODULES.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module, names in MODULES.items():
            if cmd_name in names:
                command: click.Command = getattr(import_module(f"cfduck.cli.{module}"), cmd_name)
                return command
        return None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="cfduck")
def cfduck() -> None:
    """Collaborative filtering that analysts can query.

    Start with: cfduck demo, or cfduck run orders.csv
    """


def main() -> NoReturn:
    # A request to stop cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The commands print their notes themselves.
    warnings.simplefilter("ignore", CfduckWarning)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        sys.exit(cfduck(prog_name="cfduck", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        sys.exit(0)
    except click.ClickException as error:
        _stop(error.format_message(), error.exit_code)
    except CfduckError as error:
        _stop(str(error), 1)
    except (click.Abort, KeyboardInterrupt):
        _stop("Interrupted.", INTERRUPTED)


def _stop(message: str, status: int) -> NoReturn:
    click.echo(f"cfduck: {printable(message)}", err=True)
    sys.exit(status)
