"""What refits did to a run's axes and terms."""

import numpy as np
import pandas as pd

from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.settings import REFITS, REMOVED, STABLE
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
    if axes["stability"].isna().all():
        return chart.say(NOT_MEASURED)
    is_supported, is_stable = axes["support"] == support.SUPPORTED, axes["stability"] > STABLE
    is_unknown = axes["support"] == support.UNCHARACTERISED
    refits = plural(atlas.stability.refits if atlas.stability else REFITS, "refit")
    chart.caption = (
        f"{is_stable.sum():,} of {len(axes):,} axes, and {(is_stable & is_supported).sum():,} of "
        f"the {is_supported.sum():,} supported ones, are above {STABLE}, over {refits} without "
        f"{REMOVED:.0%} of the edges."
    )
    groups = {
        "Supported": (is_supported, style.colours.accent),
        "Uncharacterised": (is_unknown, style.colours.highlight),
        "Other axes": (~is_supported & ~is_unknown, style.colours.faint),
    }
    groups = {name: group for name, group in groups.items() if group[0].any()}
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
    """Draw the terms against the edges removed, and beside them the other starts or the axes."""
    chart = Chart("Terms in refits", "", pd.DataFrame(), style)
    if atlas.stability is None:
        return chart.say(NOT_MEASURED)
    chart.table = fits = atlas.refits()
    starts = fits[fits["edges_removed_pct"] == 0]
    captured = [atlas.summary["terms_pct"], *starts["terms_pct"]]
    if len(starts):
        chart.caption = (
            "Each dot is a fit from nothing. On the whole network, this run and "
            f"{plural(len(starts), 'other start')} capture {min(captured):.1f} to "
            f"{max(captured):.1f}% of the terms."
        )
    else:
        chart.caption = (
            f"Each dot is a fit from nothing. The run itself captures {captured[0]:.1f}% of the "
            f"terms. An axis comes back if a refitted one has a cosine above {STABLE} with it."
        )
    means, colours = fits.groupby("edges_removed_pct").mean(), style.colours
    looks = (colours.accent, "circle"), (colours.muted, "square"), (colours.highlight, "diamond")

    def curve(column: str, name: str, colour: str, symbol: str) -> list[Spec]:
        look: Spec = {"type": "scatter", "name": name, "legendgroup": name, "cliponaxis": False}
        look |= {"marker": {"color": colour, "symbol": symbol, "size": style.font / 2}}
        look |= {"line": {"color": colour, "width": style.font / 8}, "showlegend": False}
        look |= {"hovertemplate": "%{y:.1f}%<extra></extra>", "mode": "markers"}
        return [
            look | {"x": means.index.tolist(), "y": means[column].tolist(), "mode": "lines"},
            look | {"x": fits["edges_removed_pct"].tolist(), "y": fits[column].tolist()},
        ]

    for (column, name), look in zip(CURVES.items(), looks, strict=True):
        line, dots = curve(column, name, *look)
        chart.traces += [line, dots | {"showlegend": True}]
        if len(starts):
            by_start = {"x": list(range(1, len(starts) + 1)), "y": starts[column].tolist()}
            chart.traces.append(dots | in_panel(2) | by_start)
    removed = titled("Edges removed (%)", range=[-2, 52])
    percent = titled("Terms (%)", range=[0, 100], dtick=20)
    if len(starts):
        step = max(1, len(starts) // 8)
        second = titled("Other start", range=[0.5, len(starts) + 0.5], dtick=step), percent
    else:
        of_axes = curve("stable_axes_pct", "Axes", colours.ink, "circle")
        chart.traces += [trace | in_panel(2) for trace in of_axes]
        second = removed, percent | titled("Axes that come back (%)")
    lay_out_panels(chart, [(removed, percent), second], list(CURVES.values()))
    return chart
