"""A gene, a term or a gene list over the axes, as bars."""

import numpy as np
import pandas as pd

from bioaxes.axes import support
from bioaxes.axes.enrichment import HIT_Q, Enrichment
from bioaxes.axes.profiles import GeneProfile, TermProfile
from bioaxes.figures.chart import Chart, axis_links
from bioaxes.figures.style import Style
from bioaxes.figures.text import ems, markup, shortened
from bioaxes.wording import capitalised, plural

MOST_BARS = 15


def gene_bars(profile: GeneProfile, axes: pd.DataFrame, style: Style) -> Chart:
    symbol = profile.gene["symbol"]
    caption = f"The largest coordinates of {symbol}. The first is its own axis."
    chart = Chart(f"The axes of {symbol}", caption, profile.axes, style)
    values = profile.axes["coordinate"]
    return _bars(chart, axes, values[values > 0], values.map("{:.1f}".format), "Coordinate")


def term_bars(profile: TermProfile, axes: pd.DataFrame, style: Style) -> Chart:
    caption = "The term's largest coordinates, and how many of its genes belong to each axis."
    chart = Chart(f"The axes of “{profile.term['name']}”", caption, profile.axes, style)
    values, texts = (
        profile.axes["coordinate"],
        profile.axes["genes"].map(lambda n: plural(n, "gene")),
    )
    if not profile.is_two_sided:
        return _bars(chart, axes, values[values > 0], texts, "Coordinate")
    signed = texts + values.map(lambda value: " (negative)" * (value < 0))
    return _bars(chart, axes, values.abs(), signed, "Size of the coordinate")


def hit_bars(found: Enrichment, axes: pd.DataFrame, style: Style) -> Chart:
    caption = (
        f"{plural(len(found.genes.rows), 'gene')} against a background of {found.drawn_from:,}; "
        f"{plural(len(found.hits), 'axis', 'axes')} hit at q ≤ {HIT_Q}. Numbers are the "
        "list's genes that lie far out on the axis."
    )
    chart = Chart("The axes that the list loads on", caption, found.axes, style)
    texts = found.hits["genes"].map(lambda count: plural(count, "gene"))
    return _bars(chart, axes, -found.hits["q"].map(np.log10), texts, "−log₁₀ q")


def _bars(
    chart: Chart, axes: pd.DataFrame, values: "pd.Series[float]", texts: "pd.Series[str]", unit: str
) -> Chart:
    if values.empty:
        return chart.say("No axis to show.")
    style, font = chart.style, chart.style.font
    verdicts = [name for name in support.VERDICTS if name in {*axes["support"][values.index]}]
    below = 3.4 * font + chart.legend([capitalised(name) for name in verdicts])
    row = float(np.clip((chart.room - below) / MOST_BARS - 0.01, 2.4 * font, 3.4 * font))
    shown = axes.loc[values.index[: int(np.clip((chart.room - below) // row, 1, MOST_BARS))]]
    room = min(0.45 * style.width / style.smallest_font, 26)
    names = [shortened(f"{axis} {label}", room, 2) for axis, label in shown["label"].items()]
    colours = style.colours
    fills = dict(zip(support.VERDICTS, (colours.accent, colours.paper, colours.faint), strict=True))
    for verdict in verdicts:
        if len(own := shown[shown["support"] == verdict]):
            line = {"color": colours.muted, "width": float(verdict == support.CHANCE_LEVEL)}
            chart.traces.append(
                axis_links(own)
                | {"type": "bar", "orientation": "h", "width": 0.62, "name": capitalised(verdict)}
                | {
                    "x": values[own.index].tolist(),
                    "y": shown.index.get_indexer(own.index).tolist(),
                }
                | {"text": texts[own.index].tolist(), "textposition": "outside"}
                | {"textfont": {"size": style.smallest_font, "color": colours.muted}}
                | {"marker": {"color": fills[verdict], "line": line}, "cliponaxis": False}
                | {"constraintext": "none"}
            )
    left = max(ems(line) for lines in names for line in lines) * style.smallest_font + 10
    chart.layout["barmode"] = "overlay"
    chart.layout["xaxis"] = {
        **{"title": {"text": unit}, "range": [0, values.max()], "nticks": 6},
        **{"ticks": "outside", "showline": True, "fixedrange": True},
    }
    chart.layout["yaxis"] = {
        **{"tickvals": list(range(len(shown))), "ticktext": [markup(lines) for lines in names]},
        **{"range": [len(shown) - 0.4, -0.5], "tickfont": {"size": style.smallest_font}},
        **{"ticks": "outside", "tickcolor": colours.paper, "showline": True, "fixedrange": True},
    }
    right = max(map(ems, texts[shown.index])) * style.smallest_font + 6
    chart.frame(len(shown) * row, left=left, right=right, bottom=below)
    return chart
