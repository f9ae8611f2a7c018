"""The two kinds of chart: series on two axes, and labelled rows on one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from cfduck.reporting.canvas import FULL_WIDTH, Canvas, Formatter, Point, Style

PLOT_HEIGHT = 200
# Beyond these, markers hide their line, and points add only bytes.
MOST_MARKERS = 16
MOST_POINTS = 200
# A scatter keeps one marker in each cell of this size: percent across, pixels down.
CELL = (1.5, 6)
LABEL_HEIGHT = 19
BAR_HEIGHT = 12
ROW_GAP = 10
# A part of a stacked bar that is narrower, in percent, has no room for its figure.
NARROWEST_LABELLED = 12


@dataclass(frozen=True)
class Key:
    """An entry of a legend. `shape` is line, level, marker, ring or box."""

    name: str
    style: Style
    shape: str


@dataclass(frozen=True)
class Chart:
    title: str
    svg: Markup
    kind: str
    legend: Sequence[Key] = ()
    x_title: str = ""


@dataclass(frozen=True)
class Series:
    """A line with markers, markers alone, or a `level` line with none. A band has x, low and high."""

    key: Key
    points: Sequence[Point]
    band: Sequence[tuple[float, float, float]] = ()


@dataclass(frozen=True)
class Dimension:
    scale: Any
    formatter: Formatter
    title: str = ""


@dataclass(frozen=True)
class Bar:
    """Parts laid end to end, each with its length, colour and figure."""

    parts: Sequence[tuple[float, str, str]]
    height: int = BAR_HEIGHT


@dataclass(frozen=True)
class Interval:
    low: float
    value: float
    high: float
    colour: str


@dataclass(frozen=True)
class Entry:
    """A row: its label on the left, its figure on the right, and its marks below them."""

    label: str = ""
    figure: str = ""
    bars: Sequence[Bar] = ()
    interval: Interval | None = None


def series_chart(title: str, series: Sequence[Series], across: Dimension, down: Dimension) -> Chart:
    drawn = [each for each in series if each.points]
    canvas = Canvas(PLOT_HEIGHT, across.scale, down.scale)
    canvas.bottom_axis(across.formatter)
    canvas.left_axis(down.formatter)
    for each in drawn:
        _draw_band(canvas, each)
    # The first series matters most, so it is drawn last.
    for each in reversed(drawn):
        _draw_series(canvas, each)
    return Chart(title, canvas.markup(), "series", [each.key for each in drawn], across.title)


def rows_chart(
    title: str,
    entries: Sequence[Entry],
    scale: Any,
    axis: Dimension | None = None,
    legend: Sequence[Key] = (),
) -> Chart:
    heights = [_height(entry) for entry in entries]
    canvas = Canvas(sum(heights), scale)
    if axis:
        canvas.bottom_axis(axis.formatter)
    top = 0
    for entry, height in zip(entries, heights, strict=True):
        _draw_entry(canvas, entry, top)
        top += height
    return Chart(title, canvas.markup(), "rows axis" if axis else "rows", legend, axis.title if axis else "")


def _sampled(values: Sequence[Any]) -> list[Any]:
    return [*values[: -1 : len(values) // MOST_POINTS + 1], values[-1]]


def _draw_band(canvas: Canvas, series: Series) -> None:
    if len(series.band) > 1:
        band = _sampled(series.band)
        outline = [(x, low) for x, low, _ in band] + [(x, high) for x, _, high in reversed(band)]
        canvas.line(outline, f"band {series.key.style.colour}")


def _draw_series(canvas: Canvas, series: Series) -> None:
    shape, style = series.key.shape, series.key.style
    if shape in ("line", "level"):
        canvas.line(_sampled(series.points), f"{shape} {style.classes}")
    if shape == "level" or (shape == "line" and len(series.points) > MOST_MARKERS):
        return
    places = [(canvas.x(x), canvas.y(y)) for x, y in series.points]
    for x, y in {(x // CELL[0], y // CELL[1]): (x, y) for x, y in places}.values():
        if shape == "ring":
            canvas.add("use", "ring", href="#ring", x=x, y=y)
        else:
            canvas.marker(x, y, style)


def _height(entry: Entry) -> int:
    marks = max(BAR_HEIGHT, sum(bar.height for bar in entry.bars))
    return (LABEL_HEIGHT if entry.label else 0) + marks + ROW_GAP


def _draw_entry(canvas: Canvas, entry: Entry, top: float) -> None:
    if entry.label:
        canvas.add("text", "label", entry.label, x=0, y=top + 13)
        canvas.add("text", "figure", entry.figure, x=FULL_WIDTH, y=top + 13)
        top += LABEL_HEIGHT
    if interval := entry.interval:
        y = top + BAR_HEIGHT / 2
        ends = {"x1": canvas.x(interval.low), "x2": canvas.x(interval.high)}
        canvas.add("line", f"interval {interval.colour}", None, y1=y, y2=y, **ends)
        canvas.marker(canvas.x(interval.value), y, Style(interval.colour))
    for bar in entry.bars:
        _draw_bar(canvas, bar, top)
        top += bar.height


def _draw_bar(canvas: Canvas, bar: Bar, top: float) -> None:
    left = 0.0
    for length, colour, figure in bar.parts:
        width = canvas.x(length)
        # A sliver stays visible.
        canvas.add("rect", colour, x=left, y=top, width=max(width, 0.3) if length else 0, height=bar.height - 1)
        if figure and width >= NARROWEST_LABELLED:
            canvas.add("text", f"inside on-{colour}", figure, x=left + width / 2, y=top + bar.height / 2 + 4)
        left += width
