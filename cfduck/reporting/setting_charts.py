"""The charts that compare settings. Each function takes the rows of all queries, by the query's name."""

from collections.abc import Mapping, Sequence
from typing import Any

from cfduck.reporting.canvas import Logarithmic, Point, Style, linear
from cfduck.reporting.formats import (
    METHOD_NAMES,
    decimal,
    percent,
    sentence_case,
    setting_name,
    similarity_name,
    tick,
    tick_percent,
    tick_whole,
)
from cfduck.reporting.plots import (
    Bar,
    Chart,
    Dimension,
    Entry,
    Interval,
    Key,
    Series,
    rows_chart,
    series_chart,
)
from cfduck.runtime.engine import Row

Figures = Mapping[str, list[Row]]

METHOD_STYLES = {"user": Style("user", 0), "item": Style("item", 1), "hybrid": Style("hybrid", 2)}
BASELINE_STYLES = {"popular": Style("plain", 3), "fallback": Style("plain", 1), "biases": Style("plain", 3)}
CHOSEN = Key("chosen", Style("ring"), "ring")
MOST_FAMILIES = 4


def accuracy(figures: Figures) -> list[Chart]:
    rows = [row for row in _distinct(figures, "accuracy") if row["place"] <= MOST_FAMILIES]
    banded = [row for row in rows if row["place"] == 1 and row["k"]]
    ends = [row[end] for row in banded for end in ("recall_low", "recall_high")]
    if _varies_k(rows):
        return _against_k(rows, "recall", Dimension(linear([*ends, *_column(rows, "recall")]), tick_percent))
    entries = [
        Entry(
            sentence_case(setting_name(row)),
            percent(row["recall"]),
            interval=Interval(row["recall_low"], row["recall"], row["recall_high"], _style(row).colour),
        )
        for row in rows
    ]
    scale = linear([0, *_column(rows, "recall_high")])
    return [rows_chart("Recall, with its 95% interval", entries, scale, Dimension(scale, tick_percent))]


def ratings(figures: Figures) -> list[Chart]:
    rows = figures["ratings"]
    if _varies_k(rows):
        return _against_k(rows, "rmse", Dimension(linear(_column(rows, "rmse")), tick), "error (RMSE)")
    scale = linear([0, *_column(rows, "rmse")])
    return [rows_chart("Error (RMSE)", _bars(rows, "rmse", 3), scale, Dimension(scale, tick))]


def overlap(figures: Figures) -> list[Chart]:
    leading = {_family(row) for row in figures["accuracy"] if row["place"] == 1}
    rows = [row for row in figures["overlap"] if _family(row) in leading]
    top = figures["run"][0]["evaluated_top"]
    titles = {
        "baseline_overlap": f"Items of a top {top} that the bestseller list also has",
        "previous_k_overlap": f"Items of a top {top} kept from the next smaller K",
    }
    scale = linear([0, top])
    if not _varies_k(rows):
        bars = _bars(rows, "baseline_overlap", 1)
        return [rows_chart(titles["baseline_overlap"], bars, scale, Dimension(scale, tick))]
    charts = []
    for measure, title in titles.items():
        series = [
            Series(
                Key(f"{METHOD_NAMES[method]}, {similarity_name(own[0])}", METHOD_STYLES[method], "line"),
                points(own, "k", measure),
            )
            for method, own in _by_method(rows).items()
        ]
        charts.append(series_chart(title, [_chosen(rows, "k", measure), *series], _k(rows), Dimension(scale, tick)))
    return charts


def coverage(figures: Figures) -> list[Chart]:
    rows = _distinct(figures, "coverage")
    across = Dimension(linear([0, *_column(rows, "coverage")]), tick_percent, "share of the catalogue shown")
    down = Dimension(linear(_column(rows, "recall")), tick_percent)
    series = [_chosen(rows, "coverage", "recall"), *_scattered(rows, "coverage", "recall")]
    return [series_chart("Recall of each setting", series, across, down)]


def trials(figures: Figures) -> list[Chart]:
    rows = figures["trials"]
    best = Series(Key("best so far", Style("plain"), "level"), sorted(points(rows, "trial", "best_so_far")))
    series = [
        _chosen(rows, "trial", "validation_recall"),
        *_scattered(rows, "trial", "validation_recall"),
        best,
    ]
    across = Dimension(linear([0, *_column(rows, "trial")]), tick_whole, "trial")
    down = Dimension(linear(_column(rows, "validation_recall")), tick_percent)
    return [series_chart("Recall on the validation rows", series, across, down)]


def points(rows: Sequence[Row], x: str, y: str) -> list[Point]:
    return [(row[x], row[y]) for row in rows if row[x] is not None and row[y] is not None]


def _against_k(rows: list[Row], measure: str, down: Dimension, name: str = "recall") -> list[Chart]:
    """A panel for each method, on one scale, with a line for each family and a level for each baseline."""
    charts = []
    for method, own in _by_method(rows).items():
        if method in BASELINE_STYLES:
            continue
        series = [_chosen(own, "k", measure)]
        for place in sorted(set(_column(own, "place"))):
            family = [row for row in own if row["place"] == place]
            banded = family if place == 1 and measure == "recall" else []
            key = Key(similarity_name(family[0]), Style(method, place - 1), "line")
            band = [(row["k"], row["recall_low"], row["recall_high"]) for row in banded]
            series.append(Series(key, points(family, "k", measure), band))
        ks = _column(own, "k")
        for row in [row for row in rows if not row["k"]]:
            key = Key(setting_name(row), _style(row), "level")
            series.append(Series(key, [(k, row[measure]) for k in (min(ks), max(ks))]))
        charts.append(series_chart(f"{sentence_case(METHOD_NAMES[method])}: {name}", series, _k(own), down))
    return charts


def _bars(rows: list[Row], measure: str, places: int) -> list[Entry]:
    return [
        Entry(sentence_case(setting_name(row)), decimal(value, places), [Bar([(value, _style(row).colour, "")])])
        for row in rows
        if (value := row[measure]) is not None
    ]


def _distinct(figures: Figures, name: str) -> list[Row]:
    """The fallback list is drawn only where it is the better baseline; mostly it is the bestseller list."""
    baseline = figures["verdict"][0]["baseline"]
    return [row for row in figures[name] if row["method"] != "fallback" or baseline == "fallback"]


def _scattered(rows: list[Row], x: str, y: str) -> list[Series]:
    return [
        Series(Key(METHOD_NAMES[method], _style(own[0]), "marker"), points(own, x, y))
        for method, own in _by_method(rows).items()
    ]


def _chosen(rows: list[Row], x: str, y: str) -> Series:
    return Series(CHOSEN, points([row for row in rows if row["chosen"]], x, y))


def _by_method(rows: list[Row]) -> dict[str, list[Row]]:
    methods = METHOD_STYLES | BASELINE_STYLES
    return {method: own for method in methods if (own := [row for row in rows if row["method"] == method])}


def _k(rows: list[Row]) -> Dimension:
    return Dimension(Logarithmic(_column(rows, "k")), tick_whole, "K, the number of neighbours")


def _varies_k(rows: list[Row]) -> bool:
    return len({_family(row) for row in rows}) < len(rows)


def _family(row: Row) -> tuple[str, str, str | None]:
    return row["method"], row["similarity"], row.get("vote")


def _style(row: Row) -> Style:
    return (METHOD_STYLES | BASELINE_STYLES)[row["method"]]


def _column(rows: list[Row], name: str) -> list[Any]:
    return [row[name] for row in rows if row[name] is not None]
