"""What refits did to a run's axes and terms."""

import numpy as np
import pandas as pd

from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.settings import REMOVED, STABLE
from bioaxes.axes.stability_result import NOT_MEASURED
from bioaxes.figures.chart import Chart, Spec
from bioaxes.figures.side_by_side import in_panel, lay_out_panels, titled
from bioaxes.figures.style import Style
from bioaxes.wording import plural

CURVES = {
    "terms_pct": "Terms captured",
    "own_terms_captured_pct": "This run's terms captured again",
    "own_terms_staying_pct": "… on the same axis",
}
_EDGES = np.linspace(0, 1, 21)


def stability_histogram(atlas: Atlas, style: Style) -> Chart:
    axes = atlas.axes[["axis", "label", "support", "support_q", "stability"]]
    chart = Chart("Stability of the axes", "", axes, style)
    if atlas.stability is None:
        return chart.say(NOT_MEASURED)
    is_supported, is_stable = axes["support"] == support.SUPPORTED, axes["stability"] > STABLE
    chart.caption = (
        f"{is_stable.sum()} of {len(axes)} axes, and {(is_stable & is_supported).sum()} of the "
        f"{is_supported.sum()} supported ones, are above {STABLE}, over "
        f"{plural(atlas.stability.refits, 'refit')} without {REMOVED:.0%} of the edges."
    )
    groups = {
        "Supported": (is_supported, style.colours.accent),
        "Other axes": (~is_supported, style.colours.faint),
    }
    for name, (chosen, colour) in groups.items():
        counts, _ = np.histogram(axes["stability"][chosen], _EDGES)
        chart.traces.append(
            {"type": "bar", "name": name, "marker": {"color": colour}, "width": 0.045}
            | {"x": (_EDGES[1:] - 0.025).round(3).tolist(), "y": counts.tolist()}
            | {"hovertemplate": "%{y} axes<extra></extra>"}
        )
    line = {"color": style.colours.muted, "width": 1, "dash": "dot"}
    cut = {"type": "line", "x0": STABLE, "x1": STABLE, "yref": "paper", "y0": 0, "y1": 1}
    chart.layout |= {"barmode": "stack", "shapes": [cut | {"line": line}]}
    across = titled("Stability (cosine with the nearest refitted axis)", range=[0, 1])
    lay_out_panels(chart, [(across, titled("Axes"))], list(groups))
    return chart


def refit_curves(atlas: Atlas, style: Style) -> Chart:
    """Draw the terms against the edges removed, and for each start of the solver."""
    chart = Chart("Terms in refits", "", pd.DataFrame(), style)
    if atlas.stability is None:
        return chart.say(NOT_MEASURED)
    chart.table = fits = atlas.refits()
    starts = fits[fits["edges_removed_pct"] == 0]
    captured = [atlas.summary["terms_pct"], *starts["terms_pct"]]
    chart.caption = (
        "Each dot is a fit from nothing. On the whole network, this run and "
        f"{plural(len(starts), 'other start')} capture {min(captured):.1f} to {max(captured):.1f}% "
        "of the terms."
    )
    means, colours = fits.groupby("edges_removed_pct").mean(), style.colours
    looks = (colours.accent, "circle"), (colours.muted, "square"), (colours.highlight, "diamond")
    for (column, name), (colour, symbol) in zip(CURVES.items(), looks, strict=True):
        look: Spec = {"type": "scatter", "name": name, "legendgroup": name, "cliponaxis": False}
        look |= {"marker": {"color": colour, "symbol": symbol, "size": style.font / 2}}
        look |= {"line": {"color": colour, "width": style.font / 8}, "showlegend": False}
        look |= {"hovertemplate": "%{y:.1f}%<extra></extra>", "mode": "markers"}
        chart.traces += [
            look | {"x": means.index.tolist(), "y": means[column].tolist(), "mode": "lines"},
            look
            | {"x": fits["edges_removed_pct"].tolist(), "y": fits[column].tolist()}
            | {"showlegend": True},
            look | in_panel(2) | {"x0": 1, "y": starts[column].tolist()},
        ]
    percent = titled("Terms (%)", range=[0, 100], dtick=20)
    panels = [(titled("Edges removed (%)", range=[-2, 52]), percent)]
    step = max(1, len(starts) // 8)
    panels.append((titled("Other start", range=[0.5, len(starts) + 0.5], dtick=step), percent))
    if starts.empty:
        del panels[1], chart.traces[2::3]
    lay_out_panels(chart, panels, list(CURVES.values()))
    return chart
