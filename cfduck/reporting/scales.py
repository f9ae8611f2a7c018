"""Where a value lies along a chart's axis. The templates draw; see reports/charts.html.j2."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cfduck.runtime.engine import Row

# As many labels as fit across a phone.
MOST_STEPS = 5


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    ticks: Sequence[float] = ()
    transform: Callable[[float], float] = float

    def at(self, value: float) -> str:
        """The place as a percentage, so that a chart fills any width and its text keeps one size."""
        low, high, place = map(self.transform, (self.low, self.high, value))
        return f"{100 * (place - low) / (high - low) if high != low else 0:.1f}%"

    @property
    def upward(self) -> "Scale":
        return Scale(self.high, self.low, self.ticks, self.transform)


def bars(rows: Sequence[Row], *columns: str) -> Scale:
    """From zero to the largest value."""
    return Scale(0, max(_values(rows, columns), default=0))


def linear(rows: Sequence[Row], *columns: str, zero: bool = True) -> Scale:
    """From one round number to another, around the values."""
    values = _values(rows, columns)
    if zero or len(set(values)) < 2:
        values.append(0)
    low, high = min(values), max(values)
    rough = (high - low or 1) / MOST_STEPS
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = math.floor(low / step)
    ticks = [step * place for place in range(first, max(math.ceil(high / step), first + 1) + 1)]
    return Scale(ticks[0], ticks[-1], ticks)


def logarithmic(rows: Sequence[Row], column: str) -> Scale:
    """With ticks at those values that leave room for each other's labels."""
    values = sorted(set(_values(rows, (column,))))
    room = (values[-1] / values[0]) ** (1 / (2 * MOST_STEPS))
    ticks = values[:1]
    for value in values[1:]:
        if value >= ticks[-1] * room:
            ticks.append(value)
    return Scale(values[0], values[-1], ticks, math.log)


def _values(rows: Sequence[Row], columns: Sequence[str]) -> list[float]:
    return [row[column] for row in rows for column in columns if row[column] is not None]
