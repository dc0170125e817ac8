"""Figures of a run's evaluation."""

import pandas as pd

from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.conservation import NEEDS_GO
from bioaxes.axes.evaluation.tables import evaluation_tables
from bioaxes.figures.chart import PADDING, Chart, Spec
from bioaxes.figures.style import Style
from bioaxes.figures.text import LINE_HEIGHT, ems, escape, markup, wrap

NOT_EVALUATED = "This run has not been evaluated yet."
PROPERTIES = {"genes": "Genes", "level": "GO level", "distance": "Distance to other terms"}


def comparison(atlas: Atlas, style: Style) -> Chart:
    """Set the axes beside clusters of the same embedding's genes, and beside shuffled genes."""
    caption = (
        f"All significant terms count, those of chance-level axes too; "
        f"{atlas.summary['supported_axes']} axes are supported (q ≤ {support.SUPPORTED_Q})."
    )
    chart = Chart("Axes against gene clusters and shuffled genes", caption, pd.DataFrame(), style)
    if atlas.evaluation is None:
        return chart.say(NOT_EVALUATED)
    chart.table = table = evaluation_tables(atlas.evaluation)["groupings"]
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
    chart.table = table = evaluation_tables(atlas.evaluation)["degrees"]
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
