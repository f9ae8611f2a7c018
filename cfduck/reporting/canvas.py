"""An inline SVG on leather's scales, axes and lines.

Across, everything is placed in percent; down, in pixels. So a chart fills any width, and its text keeps one
size on a phone, a desktop and paper. Colours and fonts are classes of the stylesheet.
"""

import math
import re
import xml.etree.ElementTree as ET
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal, localcontext
from typing import Any

import leather  # type: ignore[import-untyped]
from markupsafe import Markup

Point = tuple[float, float]
Formatter = Callable[[float], str]

FULL_WIDTH = 100
# Tick labels are thinned until they fit the plot of a 390 px phone.
NARROWEST_PIXELS = 280
LETTER_PIXELS = 7
LONG_DECIMALS = re.compile(r"(\.\d\d)\d+")


@dataclass(frozen=True)
class Style:
    """`variant` picks both a marker and a dash, so that no series is told by its colour alone."""

    colour: str
    variant: int = 0

    @property
    def classes(self) -> str:
        return f"{self.colour} variant-{self.variant}"


class Logarithmic(leather.Scale):  # type: ignore[misc]
    """For values of K, which are also its ticks."""

    INSET = 0.04

    def __init__(self, values: Iterable[float]) -> None:
        self._values = sorted(set(values))

    def project(self, value: float, range_min: float, range_max: float) -> float:
        low, high = self._values[0], self._values[-1]
        place = math.log(value / low) / math.log(high / low) if high > low else 0.5
        return range_min + (range_max - range_min) * (self.INSET + place * (1 - 2 * self.INSET))

    def ticks(self) -> list[float]:
        return self._values


def linear(values: Iterable[float]) -> Any:
    """A scale with round ticks that holds the values."""
    # Leather counts in decimals, where a float's last digit can push an end past its tick.
    ends = [Decimal(f"{value:.6g}") for value in values] or [Decimal(0)]
    if min(ends) == max(ends):
        ends.append(Decimal(0))
    # Its ticks need every digit of the largest float.
    with localcontext(prec=320):
        return leather.Linear(min(ends), max(ends))


class Canvas:
    def __init__(self, height: int, across: Any, down: Any = None) -> None:
        self.height, self.across, self.down = height, across, down
        self._root = ET.Element("svg", width="100%", height=str(height))

    def x(self, value: float) -> float:
        return float(self.across.project(value, 0, FULL_WIDTH))

    def y(self, value: float) -> float:
        return float(self.down.project(value, self.height, 0))

    def add(self, tag: str, classes: str, text: str | None = None, **attributes: float | str) -> None:
        """Add an element. Its `x...` and `width` are in percent."""
        element = ET.SubElement(self._root, tag, {"class": classes})
        element.text = text
        for name, value in attributes.items():
            unit = "%" if name.startswith(("x", "width")) else ""
            element.set(name, value if isinstance(value, str) else f"{value:.1f}{unit}")

    def marker(self, x: float, y: float, style: Style) -> None:
        self.add("use", style.classes, href=f"#marker-{style.variant}", x=x, y=y)

    def line(self, points: Sequence[Point], classes: str) -> None:
        """A line through points of the data; with the class `band`, the area that it encloses."""
        series = leather.Series(points)
        group = leather.Line("currentColor").to_svg(FULL_WIDTH, self.height, self.across, self.down, series, None)
        box = {"viewBox": f"0 0 {FULL_WIDTH} {self.height}", "preserveAspectRatio": "none"}
        stretched = ET.SubElement(self._root, "svg", box)
        for path in group:
            ET.SubElement(stretched, "path", {"class": classes, "d": LONG_DECIMALS.sub(r"\1", path.attrib["d"])})

    def left_axis(self, formatter: Formatter) -> None:
        self._axis("left", self.down, self.down.ticks(), formatter, ("x2",))

    def bottom_axis(self, formatter: Formatter) -> None:
        ticks = [tick for tick in self.across.ticks() if formatter(float(tick))]
        self._axis("bottom", self.across, self._thinned(ticks, formatter), formatter, ("x", "x1", "x2"))

    def markup(self) -> Markup:
        return Markup(ET.tostring(self._root, encoding="unicode"))

    def _axis(self, side: str, scale: Any, ticks: list[Any], formatter: Formatter, across: Sequence[str]) -> None:
        axis = leather.Axis(ticks, lambda value, *_: formatter(float(value)))
        group = axis.to_svg(FULL_WIDTH, self.height, scale, side)
        for element in [*group.iter("line"), *group.iter("text")]:
            drawn, element.attrib = element.attrib, {}
            if drawn.get("stroke") == leather.theme.zero_color:
                element.set("class", "zero")
            for name in "x", "x1", "x2", "y", "y1", "y2":
                if name in drawn:
                    element.set(name, f"{float(drawn[name]):.1f}{'%' if name in across else ''}")
        self._root.append(group)

    def _thinned(self, ticks: list[Any], formatter: Formatter) -> list[Any]:
        kept, free_from = [], -math.inf
        for tick in ticks:
            centre = self.x(tick) / FULL_WIDTH * NARROWEST_PIXELS
            half = (len(formatter(float(tick))) + 0.5) * LETTER_PIXELS / 2
            if centre - half >= free_from:
                kept.append(tick)
                free_from = centre + half
        return kept
