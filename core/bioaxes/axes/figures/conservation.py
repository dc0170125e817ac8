"""Figures of all axes' conservation, by genes or by terms."""

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.axes import support
from bioaxes.axes.conservation import RANDOM_DRAWS, Conservation, with_random_terms
from bioaxes.axes.wording import axis_links
from bioaxes.data.taxa import short_name
from bioaxes.figures.cells import COLOUR_BAR, draw_cells
from bioaxes.figures.chart import HIDDEN_AXIS, PADDING, Chart, Spec, clickable
from bioaxes.figures.style import AGE_COLOURS, Style
from bioaxes.figures.text import ems, escape
from bioaxes.wording import capitalised, plural

PALE, RANDOM = "Pale: unsupported", "Random terms"
_PALENESS = 0.4
_NO_AXES = "No axis to show. Include the axes without support, or recompute with more annotations."


def histogram(
    way: Conservation, style: Style, *, chance: bool, chosen: tuple[str, int | None] = ("", None)
) -> Chart:
    """Count the axes of each degree, stacked by class. A `chosen` class or degree is outlined."""
    axes, panel = way.axes(chance=chance), len(way.species)
    if way.by_terms:
        title = "where the axes' terms are annotated, by taxon class"
        caption = f"The paper's degree, which is no age, of the axes with terms: {_counted(axes)}."
        across = f"Conservation degree (of {panel} taxa)"
    else:
        title = "conservation of the axes' genes, by age"
        caption = f"{_counted(axes)}. A species counts if it has orthologues of a third of an "
        caption += "axis's members, and of at least two."
        if unknown := len(way.atlas.axes if chance else _supported(way.atlas.axes)) - len(axes):
            caption += f" Age unknown: {unknown:,} more."
        across = f"Conservation degree (of {panel} species)"
    table = axes[_columns(way)].assign(panel_size=panel)
    chart = Chart(_titled(way, title), caption, table, style)
    if axes.empty:
        chart.caption = ""
        return chart.say(way.obstacle or _NO_AXES)

    totals = np.bincount(axes[way.degree].to_numpy(int), minlength=panel + 1)
    width, shift = (0.56, -0.14) if way.by_terms else (0.84, 0)
    chart.traces += [bars | {"width": width} for bars in _stacks(way, axes, shift, chosen, style)]
    keys, tallest = class_keys(axes[way.group]) + _pale_key(axes, way.group), totals.max()
    if way.by_terms:
        expected = _add_random_terms(chart, way, axes)
        keys, tallest = [*keys, _key(RANDOM, style.colours.faint)], max(tallest, expected.max())
    if style.titled:
        chart.caption += f" Species: {', '.join(way.species)}."

    left, font = 3.8 * style.font, style.smallest_font
    column = (style.width - 2 * PADDING - left) / panel
    is_tight = column < (ems(str(totals.max())) + 0.2) * font
    chart.layout["annotations"] = [
        {"x": degree + shift, "y": int(total), "text": str(total), "yanchor": "bottom"}
        | {"showarrow": False, "borderpad": 0, "font": {"size": font}, "textangle": -90 * is_tight}
        | {"yshift": 2 * is_tight}
        | clickable(query=_query(way, None, degree))
        for degree, total in enumerate(totals)
        if total
    ]
    chart.layout |= {
        "barmode": "overlay",
        "xaxis": {"range": [0.4, panel + 0.6], "ticks": "outside", "tickangle": 0, "showline": True}
        | {"dtick": int(np.ceil(1.4 * style.font / column)), "title": {"text": across}},
        "yaxis": {"range": [0, float(tallest)], "nticks": min(int(tallest) + 1, 6)}
        | {"title": {"text": "Axes"}, "showgrid": True, "ticks": "outside"},
    }
    for edge in "xaxis", "yaxis":
        chart.layout[edge]["fixedrange"] = True
    top = (ems(str(totals.max())) + 0.6 if is_tight else 1.5) * font
    below = 3.6 * style.font + add_legend(chart, keys)
    height = max(min(chart.room - below - top, 0.8 * style.width), 4 * style.font)
    chart.frame(height, left=left, top=top, bottom=below)
    return chart


def _stacks(
    way: Conservation,
    axes: pd.DataFrame,
    shift: float,
    chosen: tuple[str, int | None],
    style: Style,
) -> list[Spec]:
    """One trace for each class, and one for its unsupported axes, each standing on the last."""
    traces, base = [], np.zeros(len(way.species) + 1, int)
    for name, of_class in axes.groupby(way.group, sort=False):
        for is_pale, own in of_class.groupby(of_class["support"] != support.SUPPORTED):
            counts = np.bincount(own[way.degree].to_numpy(int), minlength=len(base))
            degrees = np.flatnonzero(counts)
            is_chosen = np.full(len(degrees), chosen != ("", None) and chosen[0] in ("", name))
            is_chosen &= chosen[1] is None or degrees == chosen[1]
            outline = {"color": style.colours.ink, "width": (1.5 * is_chosen).tolist()}
            look = {"color": AGE_COLOURS[str(name)], "opacity": _PALENESS if is_pale else 1}
            which = f"{name}{', not supported' * bool(is_pale)}"
            traces.append(
                {
                    "type": "bar",
                    "name": name,
                    "showlegend": False,
                    "marker": look | {"line": outline},
                }
                | {"x": (degrees + shift).tolist(), "y": counts[degrees].tolist()}
                | {"base": base[degrees].tolist(), "hoverinfo": "text"}
                | {"customdata": [{"query": _query(way, str(name), at)} for at in degrees.tolist()]}
                | {
                    "hovertext": [
                        f"<b>{plural(counts[at], 'axis', 'axes')}</b> of degree {at}: {which}"
                        for at in degrees
                    ]
                }
            )
            base = base + counts
    return traces


def _add_random_terms(chart: Chart, way: Conservation, axes: pd.DataFrame) -> Array:
    """Draw and describe what random terms give. Return the mean number of axes of each degree."""
    degrees, prokaryotic = with_random_terms(way.atlas, axes)
    expected = np.bincount(degrees.ravel(), minlength=len(way.species) + 1) / RANDOM_DRAWS
    chart.table = chart.table.assign(random_degree=degrees.mean(axis=0).round(2))
    chart.caption += (
        f" Mean degree {axes[way.degree].mean():.1f}, and {degrees.mean():.1f} with as many random "
        f"terms; prokaryotes {(axes[way.group] == 'prokaryotes').mean():.0%} and {prokaryotic:.0%}."
    )
    chart.traces.append(
        {"type": "bar", "name": RANDOM, "showlegend": False, "width": 0.26}
        | {"x": (np.arange(1, len(expected)) + 0.29).tolist(), "y": expected[1:].round(2).tolist()}
        | {"marker": {"color": chart.style.colours.faint}}
        | {"hovertemplate": "%{y:.1f} axes with random terms<extra></extra>"}
    )
    return expected


def _query(way: Conservation, group: str | None, degree: int) -> Spec:
    return {"by": "terms" if way.by_terms else "genes", "age": group, "degree": degree}


def species_matrix(way: Conservation, style: Style, *, chance: bool) -> Chart:
    """Draw, for each axis and species, the share of the axis's members or terms that it has."""
    axes, species = way.axes(chance=chance), way.species
    what, group = ("terms", "class") if way.by_terms else ("members", "age")
    title = "where each axis's terms are annotated" if way.by_terms else "each axis's orthologues"
    caption = f"Each column is one of {_counted(axes)}. The bar above gives its {group}."
    chart = Chart(_titled(way, title), caption, axes[_columns(way)], style)
    if axes.empty:
        chart.caption = ""
        return chart.say(way.obstacle or _NO_AXES)

    shares, is_pale = way.shares(axes.index), (axes["support"] != support.SUPPORTED).to_numpy()
    degrees, classes = axes[way.degree].to_numpy(int), pd.factorize(axes[way.group])[0]
    order = np.lexsort((-shares.mean(axis=1).round(6), -degrees, is_pale, classes))
    axes, shares, is_pale, rows = axes.iloc[order], shares[order], is_pale[order], len(species)
    chart.table = axes[_columns(way)].join(pd.DataFrame(shares, axes.index, species))
    below = (
        add_legend(chart, class_keys(axes[way.group]) + _pale_key(axes, way.group)) + style.font / 2
    )
    height = min(chart.room - below - style.font, (rows + 1) * 1.6 * style.font)
    draw_cells(
        chart,
        shares.T,
        bar=f"Share of {what}",
        bar_length=min(height, 14 * style.font),
        gap=0,
        interactive={"hoverinfo": "skip"},
    )
    chart.traces[-1]["showlegend"] = False
    bar = {"type": "bar", "showlegend": False, "base": -1.3}
    for (name, pale), run in pd.Series(range(len(axes))).groupby([axes[way.group].array, is_pale]):
        look = {
            "color": AGE_COLOURS[str(name)],
            "opacity": _PALENESS if pale else 1,
            "line": {"width": 0},
        }
        place = {"x": [run.mean()], "y": [0.6], "width": len(run)}
        chart.traces.append(bar | place | {"marker": look, "hoverinfo": "skip"})
    if not style.vector:  # An unseen bar over each column explains it, and leads to its axis.
        place = {"x": list(range(len(axes))), "y": [rows + 0.8] * len(axes), "width": 1}
        chart.traces.append(bar | place | axis_links(axes) | {"opacity": 0})
    chart.layout["barmode"] = "overlay"
    chart.layout["xaxis"] = HIDDEN_AXIS | {"range": [-0.5, len(axes) - 0.5]}
    chart.layout["yaxis"] = species_edge(species, min(style.font, height / (rows + 1) / 1.1))
    chart.layout["yaxis"]["range"] = [rows - 0.5, -1.35]
    left = max(map(ems, species)) * style.font + 12
    chart.frame(height, left=left, right=COLOUR_BAR * style.font, top=style.font / 2, bottom=below)
    return chart


def species_edge(names: list[str], font: float) -> Spec:
    return {
        "tickvals": list(range(len(names))),
        "ticktext": [escape(capitalised(name)) for name in names],
        **{"tickfont": {"size": font}, "ticks": "outside", "fixedrange": True},
    }


def class_keys(classes: "pd.Series[str]") -> list[Spec]:
    present = set(classes)
    return [_key(capitalised(name), AGE_COLOURS[name]) for name in AGE_COLOURS if name in present]


def add_legend(chart: Chart, keys: list[Spec]) -> float:
    """Return the height that the legend takes."""
    chart.traces += keys
    height = chart.legend([key["name"] for key in keys])
    chart.layout["legend"] |= {"itemclick": False, "itemdoubleclick": False}
    return height


def _pale_key(axes: pd.DataFrame, group: str) -> list[Spec]:
    is_needed = (axes["support"] != support.SUPPORTED).any()
    return [_key(PALE, AGE_COLOURS[axes[group].iloc[0]], _PALENESS)] if is_needed else []


def _key(name: str, colour: str, opacity: float = 1) -> Spec:
    """A legend entry with no data of its own."""
    marker = {"color": colour, "symbol": "square", "size": 11, "opacity": opacity}
    nowhere = {"type": "scatter", "mode": "markers", "x": [None], "y": [None]}
    return nowhere | {"name": name, "marker": marker}


def _columns(way: Conservation) -> list[str]:
    return ["axis", "label", "support", "support_q", way.group, way.degree]


def _titled(way: Conservation, title: str) -> str:
    taxon = way.atlas.dataset.report.taxon
    return capitalised(f"{short_name(taxon)}: {title}" if taxon else title)


def _supported(axes: pd.DataFrame) -> pd.DataFrame:
    return axes[axes["support"] == support.SUPPORTED]


def _counted(axes: pd.DataFrame) -> str:
    supported = len(_supported(axes))
    if supported < len(axes):
        return f"{len(axes):,} axes, {supported:,} of them supported"
    return plural(supported, "supported axis", "supported axes")
