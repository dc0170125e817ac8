"""Figures of evolutionary conservation."""

import math

import numpy as np
import pandas as pd

from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.conservation import conserved_axes
from bioaxes.axes.wording import axis_links, axis_title
from bioaxes.figures.cells import COLOUR_BAR, draw_cells
from bioaxes.figures.chart import HIDDEN_AXIS, PADDING, Chart, Spec
from bioaxes.figures.style import CLASS_COLOURS, Style
from bioaxes.figures.text import ems, escape
from bioaxes.wording import capitalised, plural

NEEDS_GO = "Conservation needs GO terms, and this run's gene sets are not part of GO."
CHANCE = "Chance level (hollow)"
_COLUMNS = ["axis", "label", "support", "support_q", "conservation_class", "conservation_degree"]


def conservation_histogram(atlas: Atlas, style: Style, *, chance: bool = True) -> Chart:
    """Stack one tile for each axis over its conservation degree, coloured by taxon class."""
    axes, panel = conserved_axes(atlas.axes, chance=chance), len(atlas.dataset.taxa)
    caption = f"Each tile is one of the {_counted(axes)}."
    table = axes[[*_COLUMNS, "panel_size"]]
    chart = Chart("Conservation degree of the axes, by taxon class", caption, table, style)
    if axes.empty:
        return chart.say(_why_empty(atlas))

    degrees = axes["conservation_degree"].to_numpy(int)
    rank = axes.groupby("conservation_degree").cumcount().to_numpy()
    names = [capitalised(name) for name in axes["conservation_class"].unique()]
    hollow = (axes["support"] != support.SUPPORTED).to_numpy()
    left = 3.6 * style.font
    below = 3.6 * style.font + chart.legend([*names, *[CHANCE] * bool(hollow.any())])
    column = 0.9 * (style.width - 2 * PADDING - left) / panel
    across, height = _tiling(column, chart.room - below - style.font, rank.max() + 1, style)
    font = min(column / across / 2.05, height / 1.2, style.font)

    tiles = axes.assign(
        x=degrees + 0.9 * ((rank % across + 0.5) / across - 0.5), base=rank // across * across
    )
    for (name, is_hollow), group in tiles.groupby(["conservation_class", hollow], sort=False):
        chart.traces.append(_tiles(group, str(name), bool(is_hollow), across, font, style))
    chart.traces += [_key(name, CLASS_COLOURS[name.lower()], "square") for name in names]
    if hollow.any():
        chart.traces.append(_key(CHANCE, style.colours.muted, "square-open"))
    rows = rank.max() // across + 1
    chart.layout |= {
        "barmode": "overlay",
        "xaxis": {"range": [0.5, panel + 0.5], "dtick": 1, "ticks": "outside", "tickangle": 0}
        | {"title": {"text": f"Conservation degree (of {panel} taxa)"}, "fixedrange": True},
        "yaxis": {"range": [0, rows * across], "nticks": min(rows + 1, 8)}
        | {"title": {"text": "Axes"}, "showgrid": True, "fixedrange": True},
    }
    chart.layout["legend"] |= {"itemclick": False, "itemdoubleclick": False}
    chart.frame(max(rows * height, 4 * style.font), left=left, top=style.font / 2, bottom=below)
    return chart


def _tiling(column: float, room: float, tallest: int, style: Style) -> tuple[int, float]:
    """Choose the tiles in a row, and their height, so that their numbers are largest."""
    options = [
        (across, min(room / math.ceil(tallest / across), column / across, 2.2 * style.font))
        for across in range(1, 31)
    ]
    return max(options, key=lambda tile: min(column / tile[0] / 2.05, tile[1] / 1.2, style.font))


def _tiles(
    axes: pd.DataFrame, name: str, hollow: bool, across: int, font: float, style: Style
) -> Spec:
    colour, colours = CLASS_COLOURS[name], style.colours
    on_colour = "#ffffff" if name == "prokaryotes" else "#0b1410"
    return axis_links(axes) | {
        "type": "bar",
        "showlegend": False,
        "x": axes["x"].tolist(),
        "base": (axes["base"] + 0.07 * across).tolist(),
        "y": [0.86 * across] * len(axes),
        "width": 0.9 * 0.89 / across,
        "marker": {
            "color": colours.paper if hollow else colour,
            "line": {"color": colour, "width": 0.7 * hollow},
        },
        "text": axes["axis"].astype(str).tolist(),
        "textposition": "inside" if font >= 0.7 * style.smallest_font else "none",
        "insidetextanchor": "middle",
        "constraintext": "none",
        "textangle": 0,
        "textfont": {"size": font, "color": colours.muted if hollow else on_colour},
    }


def _key(name: str, colour: str, symbol: str) -> Spec:
    """A legend entry with no data of its own."""
    marker = {"color": colour, "symbol": symbol, "size": 11}
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [None],
        "y": [None],
        "name": name,
        "marker": marker,
    }


def taxon_matrix(atlas: Atlas, style: Style, *, chance: bool = True) -> Chart:
    """Draw, for each axis and taxon, the share of the axis's terms that are annotated there."""
    axes, taxa = conserved_axes(atlas.axes, chance=chance), atlas.dataset.taxa
    attached = atlas.terms["axis"]
    shares = pd.DataFrame(atlas.dataset.term_taxa, dtype=float).groupby(attached).mean()
    axes = axes.assign(mean=shares.mean(axis=1).reindex(axes.index))
    axes = pd.concat(
        [axes.head(0)]
        + [
            group.sort_values(["conservation_degree", "mean"], ascending=False)
            for _, group in axes.groupby(["conservation_class", "support"], sort=False)
        ]
    )
    shares = shares.loc[axes.index].set_axis(taxa["name"], axis=1)
    caption = f"Each column is one of the {_counted(axes)}. The bar above gives its class."
    table = axes[_COLUMNS].join(shares.set_axis(axes.index))
    chart = Chart("Where each axis's terms are annotated", caption, table, style)
    if axes.empty:
        return chart.say(_why_empty(atlas))

    links, rows = axis_links(axes), len(taxa)
    hollow = (axes["support"] != support.SUPPORTED).to_numpy()
    names = [capitalised(name) for name in axes["conservation_class"].unique()]
    below = chart.legend([*names, *["Chance level (pale)"] * bool(hollow.any())]) + style.font / 2
    height = min(chart.room - below - style.font, (rows + 1) * 2 * style.font)
    draw_cells(
        chart,
        shares.to_numpy().T,
        bar="Share of terms",
        bar_length=min(height, 14 * style.font),
        gap=0,
        interactive={
            "customdata": [links["customdata"]] * rows,
            "text": [links["hovertext"]] * rows,
            "hovertemplate": "%{text}<br><b>%{z:.0%} of its terms in %{y}</b><extra></extra>",
        },
    )
    chart.traces[-1]["showlegend"] = False
    chart.traces.append(
        links
        | {"type": "bar", "x": list(range(len(axes))), "y": [0.6] * len(axes), "base": -1.3}
        | {"width": 1, "showlegend": False}
        | {
            "marker": {
                "color": axes["conservation_class"].map(CLASS_COLOURS).tolist(),
                "opacity": np.where(hollow, 0.3, 1).tolist(),
                "line": {"width": 0},
            }
        }
    )
    chart.traces += [_key(name, CLASS_COLOURS[name.lower()], "square") for name in names]
    if hollow.any():
        chart.traces.append(_key("Chance level (pale)", style.colours.faint, "square"))
    chart.layout["xaxis"] = HIDDEN_AXIS | {"range": [-0.5, len(axes) - 0.5]}
    chart.layout["yaxis"] = _taxon_edge(taxa["name"].tolist()) | {"range": [rows - 0.5, -1.35]}
    chart.layout["legend"] |= {"itemclick": False, "itemdoubleclick": False}
    left = max(map(ems, taxa["name"])) * style.font + 12
    chart.frame(height, left=left, right=COLOUR_BAR * style.font, top=style.font / 2, bottom=below)
    return chart


def axis_taxa(atlas: Atlas, axis: int, style: Style) -> Chart:
    """Draw how many of an axis's terms are annotated in each taxon of the panel."""
    row, taxa = atlas.axis(axis), atlas.taxa_of(axis)
    table = taxa.assign(axis=axis, support=row["support"], support_q=row["support_q"])
    chart = Chart(axis_title(row), "Conservation is measured on an axis's GO terms.", table, style)
    if pd.isna(row["conservation_degree"]):
        return chart.say(NEEDS_GO if taxa.empty else "This axis has no terms to look for.")

    chart.caption = (
        f"Its terms are annotated in {row['conservation_degree']} of {len(taxa)} taxa; the oldest "
        f"class among them is {row['conservation_class']}."
    )
    for name, group in taxa.groupby("taxon_class", sort=False):
        chart.traces.append(
            {"type": "bar", "orientation": "h", "name": capitalised(str(name)), "width": 0.68}
            | {"x": group["terms"].tolist(), "y": group.index.tolist(), "hoverinfo": "skip"}
            | {"text": group["terms"].astype(str).tolist(), "textposition": "outside"}
            | {"marker": {"color": CLASS_COLOURS[str(name)]}, "cliponaxis": False}
            | {"constraintext": "none"}
        )
    wide = style.width > 45 * style.font
    names = taxa["name"].tolist()
    latin = [f" ({name})" if name and wide else "" for name in taxa["latin"]]
    edge = _taxon_edge(names)
    edge["ticktext"] = [
        f"{a}<i>{escape(b)}</i>" for a, b in zip(edge["ticktext"], latin, strict=True)
    ]
    chart.layout["yaxis"] = edge | {"range": [len(taxa) - 0.5, -0.5], "showline": True}
    chart.layout["xaxis"] = {
        "title": {"text": f"Terms annotated there (of {row['terms']})"},
        "range": [0, row["terms"]],
        "dtick": math.ceil(row["terms"] / 6),
        **{"showgrid": True, "fixedrange": True},
    }
    chart.layout["barmode"] = "overlay"
    left = max(ems(a + b) for a, b in zip(names, latin, strict=True)) * style.font + 12
    below = 3.6 * style.font + chart.legend([trace["name"] for trace in chart.traces])
    height = min(chart.room - below, len(taxa) * 3.6 * style.font)
    chart.frame(height, left=left, right=2.6 * style.font, bottom=below)
    return chart


def _taxon_edge(names: list[str]) -> Spec:
    return {
        "tickvals": list(range(len(names))),
        "ticktext": [escape(capitalised(name)) for name in names],
        "ticks": "outside",
        "fixedrange": True,
    }


def _counted(axes: pd.DataFrame) -> str:
    supported = int((axes["support"] == support.SUPPORTED).sum())
    counted = plural(supported, "supported axis", "supported axes")
    if supported < len(axes):
        counted = f"{len(axes)} axes with terms, of which {supported} are supported"
    return f"{counted} (q ≤ {support.SUPPORTED_Q})"


def _why_empty(atlas: Atlas) -> str:
    if not atlas.dataset.report.in_ontology:
        return NEEDS_GO
    return "No axis to show. Include the chance-level axes, or recompute with more annotations."
