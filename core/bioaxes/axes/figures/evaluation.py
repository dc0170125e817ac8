"""Figures of a run's evaluation."""

import numpy as np
import pandas as pd

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.conservation import NEEDS_GO
from bioaxes.axes.evaluation.complexes import FEWEST_SHARED, LEAST_F1
from bioaxes.axes.evaluation.tables import NOT_EVALUATED, recovery_table
from bioaxes.axes.evaluation.verdicts import why_no_recovery
from bioaxes.axes.evaluation_result import RECOVERY_METHODS
from bioaxes.figures.chart import PADDING, Chart, Spec
from bioaxes.figures.side_by_side import in_panel, titled
from bioaxes.figures.style import Style
from bioaxes.figures.text import LINE_HEIGHT, ems, escape, markup, wrap
from bioaxes.wording import plural

LEIDEN = {"light": ("#D55E00", "#E69F00"), "dark": ("#F0823C", "#F0C75E")}
"""The colours of weighted and of plain Leiden."""
_LEAST_F1S = np.linspace(LEAST_F1, 1, 11).round(2)
PROPERTIES = {"genes": "Genes", "level": "GO level", "distance": "Distance to other terms"}


def complex_recovery(atlas: Atlas, style: Style) -> Chart:
    """Draw the known complexes that each method recovers, and how that falls with a stricter F1."""
    chart = Chart("Known complexes recovered", "", pd.DataFrame(), style)
    if atlas.evaluation is None:
        return chart.say(NOT_EVALUATED)
    if (recovery := atlas.evaluation.recovery) is None:
        return chart.say(why_no_recovery(atlas.evaluation))
    chart.table = table = recovery_table(recovery)
    known, methods = plural(len(recovery.complexes), "complex", "complexes"), recovery.methods
    chart.caption = (
        f"Of {known} in {recovery.source}. One is recovered if a module shares {FEWEST_SHARED} "
        f"genes with it at F1 ≥ {LEAST_F1}. Leiden (constant Potts model) has the resolution that "
        f"recovers most: {methods['weighted'].resolution} with shared-partner weights, and "
        f"{methods['plain'].resolution} without. "
        + "Axes overlap and nest, which one clustering cannot; pooled runs can."
        * (atlas.settings.method == "local")
    ).strip()
    colours, font = style.colours, style.font
    looks = {
        "axes": (colours.accent, "solid"),
        "weighted": (LEIDEN[style.theme][0], "solid"),
        "plain": (LEIDEN[style.theme][1], "dash"),
        "pooled": (colours.muted, "dot"),
        "shuffled": (colours.faint, "solid"),
    }
    sizes = [plural(count, "module") for count in table["modules"]]
    chart.traces.append(
        {"type": "bar", "orientation": "h", "width": 0.62, "showlegend": False}
        | {"x": table["recovered"].tolist(), "y": table.index.tolist(), "hoverinfo": "skip"}
        | {"text": [f"{count:,}" for count in table["recovered"]], "textposition": "outside"}
        | {"marker": {"color": [looks[name][0] for name in methods]}, "constraintext": "none"}
        | {"cliponaxis": False}
    )
    most = max(table["recovered"].max(), 4)
    left, right, bottom = max(map(ems, table["method"])) * font + 10, 1.2 * font, 3.6 * font
    width = style.width - 2 * PADDING - left - right
    labels = [
        f'{name}<br><span style="font-size:85%;color:{colours.muted}">{size}</span>'
        for name, size in zip(table["method"], sizes, strict=True)
    ]
    shared = {"ticks": "outside", "fixedrange": True}
    across = shared | {"showline": True, "tickangle": 0}
    chart.layout |= {
        "xaxis": titled("Complexes recovered", range=[0, 1.2 * most], nticks=4, **across),
        "yaxis": {"tickvals": table.index.tolist(), "ticktext": labels}
        | {"range": [len(table) - 0.5, -0.5], **shared},
    }
    if width > 28 * font:  # One column of a journal has room for the bars alone.
        chart.traces += [_by_f1(name, methods[name].f1, *looks[name], font) for name in methods]
        gap, bottom = 3 * font / width, bottom + chart.legend(list(table["method"]))
        chart.layout["legend"]["itemsizing"] = "trace"
        chart.layout["xaxis"]["domain"] = [0, 0.48 - gap]
        chart.layout |= {
            "xaxis2": titled("Least F1", range=[LEAST_F1, 1], domain=[0.48 + gap, 1], dtick=0.1)
            | {"anchor": "y2", **across},
            "yaxis2": titled("Complexes recovered", range=[0, 1.05 * most], nticks=5)
            | {"anchor": "x2", "showgrid": True, **shared},
        }
    height = max(min(chart.room - bottom - font, 19 * font), 13 * font)
    chart.frame(height, left=left, right=right, top=font / 2, bottom=bottom)
    return chart


def _by_f1(method: str, f1: list[float], colour: str, dash: str, font: float) -> Spec:
    counts = (np.array(f1) >= _LEAST_F1S[:, None]).sum(axis=1)
    return (
        {"type": "scatter", "mode": "lines", "x": _LEAST_F1S.tolist(), "y": counts.tolist()}
        | {"line": {"color": colour, "dash": dash, "width": font / (5 if method == "axes" else 8)}}
        | {"name": RECOVERY_METHODS[method], "cliponaxis": False}
        | {"hovertemplate": "%{y:,} at F1 ≥ %{x}"}
        | in_panel(2)
    )


def comparison(atlas: Atlas, style: Style) -> Chart:
    """Set the axes beside clusters of the same embedding's genes, and beside shuffled genes."""
    caption = (
        "All significant terms count, those of unsupported axes too. The clusters are k-means of "
        "the same embedding, and similarity is a mean over groups."
    )
    chart = Chart("Axes against gene clusters and shuffled genes", caption, pd.DataFrame(), style)
    if atlas.evaluation is None:
        return chart.say(NOT_EVALUATED)
    chart.table = table = pd.DataFrame(map(dict, atlas.evaluation.groupings))
    similarity = "Lin similarity" if atlas.dataset.report.in_ontology else "Gene overlap"
    panels = {
        "terms_pct": ("Terms captured", "{:.0f}%"),
        "groups_pct": ("Groups with terms", "{:.0f}%"),
        "coherence": (f"{similarity} within a group", "{:.2f}"),
    }
    colours = [style.colours.accent, *[style.colours.muted] * (len(table) - 2), style.colours.faint]
    left = max(map(ems, table["name"])) * style.font + 10
    share = (style.width - 2 * PADDING - left) / len(panels) / style.font
    titles = [wrap(title, share - 1) for title, _ in panels.values()]
    for number, (column, (_, spec)) in enumerate(panels.items()):
        values = table[column].astype(float)
        chart.traces.append(
            {"type": "bar", "orientation": "h", "x": values.fillna(0).tolist(), "width": 0.64}
            | {"y": table.index.tolist(), "xaxis": f"x{number + 1}", "marker": {"color": colours}}
            | {"text": ["" if pd.isna(value) else spec.format(value) for value in values]}
            | {"textposition": "outside", "constraintext": "none", "hoverinfo": "skip"}
        )
        chart.layout[f"xaxis{number + 1}"] = {
            "domain": [number / len(panels), (number + 1) / len(panels)],
            "range": [0, max(values.fillna(0).max(), 1e-9) * share / max(share - 3.6, 1)],
            **{"showticklabels": False, "zeroline": True, "zerolinecolor": style.colours.faint},
            **{"anchor": "y", "fixedrange": True},
        }
        chart.layout.setdefault("annotations", []).append(
            {"text": markup(titles[number]), "showarrow": False, "align": "left"}
            | {"xref": "paper", "x": number / len(panels), "xanchor": "left"}
            | {"yref": "paper", "y": 1, "yanchor": "bottom"}
        )
    chart.layout["yaxis"] = {
        "tickvals": table.index.tolist(),
        "ticktext": [escape(name) for name in table["name"]],
        **{"range": [len(table) - 0.5, -0.5], "ticks": "outside", "fixedrange": True},
    }
    top = max(map(len, titles)) * style.font * LINE_HEIGHT + 6
    chart.frame(min(chart.room - top, len(table) * 3.6 * style.font), left=left, top=top)
    return chart


def term_degrees(atlas: Atlas, style: Style) -> Chart:
    """Draw how terms change with the number of taxa in which they are annotated."""
    chart = Chart("Terms by conservation degree", "", pd.DataFrame(), style)
    if atlas.evaluation is None or not atlas.evaluation.degrees:
        return chart.say(NEEDS_GO if atlas.evaluation else NOT_EVALUATED)
    chart.table = table = pd.DataFrame(map(dict, atlas.evaluation.degrees))
    found = [c for c in atlas.evaluation.correlations if c.spearman is not None]
    correlations = ", ".join(f"{c.spearman:.2f} with {c.name}" for c in found)
    chart.caption = f"Medians over all tested terms. Spearman's ρ of the degree: {correlations}."
    fills = {
        "specific": style.colours.scale[1],
        "background": style.colours.scale[2],
        "generic": style.colours.scale[4],
    }
    counts = table.groupby("group", sort=False)["terms"].sum()
    names = {group: f"{str(group).capitalize()} ({count:,})" for group, count in counts.items()}
    below = 3.6 * style.font + chart.legend(list(names.values()))
    gap = 4.6 * style.font / style.width
    panel = len(atlas.dataset.taxa)
    for number, (column, title) in enumerate(PROPERTIES.items(), 1):
        for group, rows in table.groupby("group", sort=False):
            bars: Spec = {"type": "bar", "x": rows["degree"].tolist(), "y": rows[column].tolist()}
            chart.traces.append(
                bars
                | {
                    "xaxis": f"x{number}",
                    "yaxis": f"y{number}",
                    "marker": {"color": fills[str(group)]},
                }
                | {"name": names[group], "legendgroup": group, "showlegend": number == 1}
                | {"width": 0.8, "customdata": rows["terms"].tolist()}
                | {"hovertemplate": "%{customdata:,} terms in %{x} taxa: %{y:.3g}<extra></extra>"}
            )
        start, step = (number - 1) * (1 + gap) / len(PROPERTIES), (1 + gap) / len(PROPERTIES)
        chart.layout[f"xaxis{number}"] = {
            "domain": [start, min(start + step - gap, 1)],
            "title": {"text": f"Conservation degree (of {panel} taxa)" if number == 2 else ""},
            **{"range": [0.4, panel + 0.6], "tickvals": sorted({1, (panel + 1) // 2, panel})},
            **{"anchor": f"y{number}", "fixedrange": True, "ticks": "outside"},
        }
        chart.layout[f"yaxis{number}"] = {
            **{"title": {"text": title, "standoff": 3}, "anchor": f"x{number}", "nticks": 5},
            **{"showgrid": True, "fixedrange": True},
        }
    chart.layout["barmode"] = "overlay"
    height = min(chart.room - below - style.font, max(0.3 * style.width, 13 * style.font))
    chart.frame(height, left=3.8 * style.font, top=style.font / 2, bottom=below)
    return chart
