"""The charts of the data, and of how the chosen setting did. Each takes the rows of all queries."""

from cfduck.reporting.canvas import Style, linear
from cfduck.reporting.formats import (
    METHOD_NAMES,
    band_name,
    count,
    counted,
    percent,
    sentence_case,
    signed_points,
    tick_percent,
    tick_points,
    typeset,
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
from cfduck.reporting.setting_charts import BASELINE_STYLES, Figures, points
from cfduck.runtime.engine import Row

OUTCOME_COLOURS = {"gain": "good", "loss": "bad"}
BAND_COLOURS = {"head": "deep", "middle": "medium", "long tail": "pale"}
POPULARITY_ROWS = {
    "item_share": "Items in the catalogue",
    "held_out_share": "What users went on to choose",
    "recommended_share": "What the method recommends",
    "baseline_share": "What the bestseller list recommends",
}


def verdict(figures: Figures) -> list[Chart]:
    (row,) = figures["verdict"]
    scale = linear([0, row["gain_low"], row["gain_high"]])
    return [
        rows_chart(
            "The gain and its 95% interval",
            [Entry(interval=_gain(row))],
            scale,
            Dimension(scale, tick_points),
        )
    ]


def data(figures: Figures) -> list[Chart]:
    entries = [
        Entry(
            f"Left out: {row['fate']}" if row["left_out"] else sentence_case(row["fate"]),
            count(row["row_count"]),
            [Bar([(row["share"], "plain" if row["left_out"] else "deep", "")])],
        )
        for row in figures["data"]
    ]
    return [rows_chart("What became of the rows", entries, linear([0, 1]))]


def popularity(figures: Figures) -> list[Chart]:
    bands = figures["popularity"]
    entries = []
    for measure, label in POPULARITY_ROWS.items():
        parts = [(row[measure], BAND_COLOURS[row["band"]], percent(row[measure])) for row in bands if row[measure]]
        entries.append(Entry(label, bars=[Bar(parts, height=24)]))
    legend = [Key(row["band"], Style(BAND_COLOURS[row["band"]]), "box") for row in bands]
    return [rows_chart("From the bestsellers to the long tail", entries, linear([0, 1]), legend=legend)]


def history(figures: Figures) -> list[Chart]:
    rows, judged = figures["history"], figures["verdict"][0]
    recalls = {"recall": judged["method"], "baseline_recall": "muted"}
    bars = [
        Entry(
            f"{sentence_case(band_name(row))}, {counted(row['users'], 'user')}",
            " against ".join(percent(row[measure]) for measure in recalls),
            [Bar([(row[measure], colour, "")], height=6) for measure, colour in recalls.items()],
        )
        for row in rows
    ]
    names = "the method", METHOD_NAMES[judged["baseline"]]
    legend = [Key(name, Style(colour), "box") for name, colour in zip(names, recalls.values(), strict=True)]
    scale = linear([0, *(row[measure] for row in rows for measure in recalls)])
    recall_chart = rows_chart("Recall, by items in the history", bars, scale, Dimension(scale, tick_percent), legend)
    return [recall_chart, *_history_gains(rows)]


def sparsity(figures: Figures) -> list[Chart]:
    rows, method = figures["sparsity"], figures["verdict"][0]["method"]
    panels = {
        "Hit rate of all users": {
            "hit_rate": Key("the method", Style(method), "line"),
            "baseline_hit_rate": Key(METHOD_NAMES["popular"], BASELINE_STYLES["popular"], "line"),
        },
        "Hit rate with and without a neighbour": {
            "hit_rate_neighboured": Key("with a neighbour", Style(method), "line"),
            "hit_rate_neighbourless": Key("with none", Style("plain", 2), "line"),
        },
    }
    lines = {
        title: [Series(key, points(rows, "share", measure)) for measure, key in keys.items()]
        for title, keys in panels.items()
    }
    across = Dimension(linear([0.2, 1]), tick_percent, "share of the training rows kept")
    rates = [rate for panel in lines.values() for series in panel for _, rate in series.points]
    down = Dimension(linear(rates), tick_percent)
    return [series_chart(title, panel, across, down) for title, panel in lines.items()]


def _history_gains(rows: list[Row]) -> list[Chart]:
    """The interval of a band with too few users is not drawn: it is unsound, and would dwarf the others."""
    sound = [row for row in rows if row["outcome"] != "too few users"]
    if not sound:
        return []
    entries = [
        Entry(sentence_case(band_name(row)), typeset(signed_points(row["gain"])), interval=_gain(row))
        if row in sound
        else Entry(sentence_case(band_name(row)), row["outcome"])
        for row in rows
    ]
    scale = linear([0, *(row[end] for row in sound for end in ("gain_low", "gain_high"))])
    colours = {row["outcome"]: _gain(row).colour for row in sound}
    legend = [Key(outcome, Style(colour), "marker") for outcome, colour in colours.items()]
    return [rows_chart("Gain in points, with its 95% interval", entries, scale, Dimension(scale, tick_points), legend)]


def _gain(row: Row) -> Interval:
    return Interval(row["gain_low"], row["gain"], row["gain_high"], OUTCOME_COLOURS.get(row["outcome"], "plain"))
