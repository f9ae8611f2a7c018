"""The steps of a command: timed, named in errors, and shown on standard error if that is a terminal."""

import logging
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from cfduck.runtime.faults import explained

if TYPE_CHECKING:
    import rich.progress

log = logging.getLogger("cfduck")


class Progress:
    """One line for each task under way. A task with a known amount of work shows the time left."""

    def __init__(self, cleanup: ExitStack) -> None:
        self._display = cleanup.enter_context(_display()) if sys.stderr and sys.stderr.isatty() else None
        self.seconds: dict[str, float] = defaultdict(float)

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        with explained(name), self.task(name):
            yield
        self.seconds[name] += time.perf_counter() - started
        log.debug("%s: %.3f s", name, time.perf_counter() - started)

    @contextmanager
    def task(self, label: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
        """Yields the function that reports work done."""
        display = self._display
        if display is None:
            yield lambda done: None
            return
        task = display.add_task(label, total=total)
        try:
            yield lambda done: display.advance(task, done)
        finally:
            display.remove_task(task)


def _display() -> "rich.progress.Progress":
    from rich import console, progress

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console.Console(stderr=True),
        transient=True,
    )
