"""One finding's genes along the ranking."""

from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.axes.experiment.conditions import DOWN, UP
from bioaxes.axes.experiment.figures.marks import colour_of, name_of, q_text
from bioaxes.axes.experiment.result import Enrichment
from bioaxes.figures.chart import Chart, strokes
from bioaxes.figures.style import Style
from bioaxes.figures.text import LINE_HEIGHT, escape, markup, shortened

_POINTS = 300


def along_the_ranking(found: Enrichment, finding: "pd.Series[Any]", style: Style) -> Chart:
    condition, font = found.condition(finding["condition"]), style.font
    ranked = np.sort(-condition.values[~np.isnan(condition.values)])
    genes = found.genes_of(finding)
    genes = genes[~np.isnan(condition.values[genes])]
    genes = genes[np.argsort(-condition.values[genes], kind="stable")]
    values = condition.values[genes]
    # Genes that tie share the middle of their ranks.
    ranks = (ranked.searchsorted(-values) + ranked.searchsorted(-values, "right") + 1) / 2
    table = found.library.genes.loc[genes, ["gene", "symbol"]].assign(value=values, rank=ranks)
    verdict = ", ".join(filter(None, [finding["direction"], q_text(finding["q"])]))
    caption = (
        f"Each tick is one of its {len(genes)} genes among {len(ranked):,}. The curve is the share "
        "of them passed so far, less that of all genes."
    )
    chart = Chart(found.titled(f"{name_of(finding)} ({verdict})", condition), caption, table, style)
    if not len(genes):
        chart.caption = ""
        return chart.say("A plain list has no ranking. Give a table with a value for each gene.")

    colour, quiet = colour_of(finding["direction"], style), {"type": "scatter", "hoverinfo": "skip"}
    x = np.concatenate([[0], np.repeat(ranks, 2), [len(ranked)]])
    passed = np.repeat(np.arange(len(ranks) + 1), 2) / len(ranks)
    hovers = [
        f"<b>{escape(symbol)}</b><br>{value:.3g}, rank {rank:,.0f}"
        for symbol, value, rank in table[["symbol", "value", "rank"]].to_numpy()
    ]
    chart.traces = [
        quiet
        | {"mode": "lines", "x": x.tolist(), "y": (passed - x / len(ranked)).round(4).tolist()}
        | {"line": {"color": colour, "width": 2}},
        quiet
        | {"mode": "lines", "yaxis": "y2", "line": {"color": style.colours.ink, "width": 1}}
        | {"x": strokes(np.column_stack([ranks, ranks])), "y": [0, 1, None] * len(ranks)},
        {"type": "scatter", "mode": "markers", "yaxis": "y2", "marker": {"opacity": 0, "size": 12}}
        | {"x": ranks.tolist(), "y": [0.5] * len(ranks), "hovertext": hovers, "hoverinfo": "text"},
    ]
    at: Array = np.unique(np.linspace(0, len(ranked) - 1, _POINTS).astype(int))
    for side, y in (UP, np.maximum(-ranked[at], 0)), (DOWN, np.minimum(-ranked[at], 0)):
        chart.traces.append(
            quiet
            | {"mode": "none", "yaxis": "y3", "x": (at + 1).tolist(), "y": y.tolist()}
            | {"fill": "tozeroy", "fillcolor": colour_of(side, style)}
        )
    bottom = 2 * font * LINE_HEIGHT + 10
    height = min(chart.room - bottom, 0.55 * style.width)
    # A few extreme values would flatten all others.
    low, high = np.quantile(-ranked, [0.003, 0.997])
    scale = {"fixedrange": True, "nticks": 4, "tickfont": {"size": style.smallest_font}}
    scale |= {"zeroline": True, "zerolinecolor": style.colours.faint}
    unit = markup(shortened(f"Rank by {condition.given.measure}", style.width / font - 8, 1))
    chart.layout |= {
        "xaxis": {"title": {"text": unit}, "range": [-0.005 * len(ranked), 1.005 * len(ranked)]}
        | {"fixedrange": True, "anchor": "y3", "tickformat": ",", "nticks": 6},
        "yaxis": scale | {"domain": [0.52, 1], "title": {"text": "Excess"}, "tickformat": ".0%"},
        "yaxis2": {"domain": [0.34, 0.48], "visible": False, "range": [0, 1], "fixedrange": True},
        "yaxis3": scale
        | {"domain": [0, 0.3], "title": {"text": "Value"}}
        | {"range": [min(low, 0), max(high, 0)]},
    }
    chart.frame(height, left=4.4 * font, right=font, bottom=bottom)
    return chart
