"""An axis's genes as a network."""

from collections.abc import Collection
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.subnetwork import SHARED_PARTNERS, subnetwork
from bioaxes.axes.wording import axis_title
from bioaxes.errors import SettingError
from bioaxes.figures.chart import HIDDEN_AXIS, PADDING, Chart, Spec, strokes
from bioaxes.figures.graph_layout import place_in_slots
from bioaxes.figures.style import Style
from bioaxes.figures.text import ems, escape, markup, wrap
from bioaxes.wording import plural

MOST_GENES = 50
PARTNER = "Shared partner, off the axis"

_Look = tuple[str, str]
"""A marker's symbol and its fill."""


def gene_network(atlas: Atlas, axis: int, style: Style, lit: Collection[str] = ()) -> Chart:
    """Draw an axis's leading genes and their interactions. The genes in `lit` stand out."""
    row, (slots, most) = atlas.axis(axis), _room(atlas.genes_of(axis), style)
    graph = subnetwork(atlas, axis, most=most, keep=lit)
    genes = plural(row["genes"], "gene")
    which = f"Its {genes}" if row["genes"] <= most else f"The {most} leading of its {genes}"
    caption = f"{which}, and their interactions. Larger dots lie further along the axis."
    chart = Chart(axis_title(row), caption, _edge_table(graph, row), style)
    if not graph:
        chart.caption = "No gene has its largest coordinate on this axis."
        return chart.say("With no genes, there is no network to draw.")
    looks = {"Has a term of the axis": ("circle", style.colours.accent)}
    looks["No term of the axis"] = "circle", style.colours.paper
    kinds = {gene: list(looks)[not terms] for gene, terms in graph.nodes(data="axis_terms")}
    return _draw(chart, graph, slots, kinds, looks, lit)


def pair_network(atlas: Atlas, axis: int, terms: list[str], style: Style) -> Chart:
    """Draw those genes of an axis that two of its terms annotate, and their interactions."""
    row, names = atlas.axis(axis), atlas.terms_of(axis).set_index("term")["name"]
    if len(terms) != 2 or not set(terms) <= set(names.index):
        problem = f"Give two term IDs of axis {axis}, joined by a comma, as --highlight."
        raise SettingError(problem, field="highlight")
    first, second = ({*atlas.genes_with(term)["gene"]} for term in terms)
    own = atlas.genes_of(axis)
    own = own[own["gene"].isin(first | second)]
    slots, most = _room(own, style)
    # The smaller term's genes go first, or the larger one could crowd them out.
    kept = own["gene"].iloc[
        np.argsort(~own["gene"].isin(first if len(first) < len(second) else second), kind="stable")
    ]
    graph = subnetwork(atlas, axis, most=min(most, len(own)), keep=kept[:most].tolist())
    which = "The" if len(own) <= most else f"{most} of the {len(own)}"
    caption = f"{which} genes of the axis with “{names[terms[0]]}” (first) "
    caption += f"or “{names[terms[1]]}” (second)."
    chart = Chart(axis_title(row), caption, _edge_table(graph, row), style)
    if not graph:
        return chart.say("Neither term annotates a gene of this axis.")
    looks = {
        "First term only": ("circle", style.colours.accent),
        "Second term only": ("square", style.colours.highlight),
        "Both": ("circle", style.colours.paper),
    }
    kinds = {gene: list(looks)[(gene in second) * (1 + (gene in first))] for gene in graph}
    return _draw(chart, graph, slots, kinds, looks, ())


def _room(genes: pd.DataFrame, style: Style) -> tuple[Array, int]:
    """Return the places for genes, and how many genes can take one without crowding."""
    font, width = style.smallest_font, style.width - 2 * PADDING
    height = min(style.height - (150 if style.titled else 60), 0.85 * style.width)
    widths = [ems(symbol) for symbol in genes["symbol"].head(MOST_GENES)]
    across, down = float(np.percentile(widths or [4], 95)) * font + 6, 3.1 * font
    slots = _label_slots(width, max(height, 4 * down), across, down)
    return slots, max(1, min(MOST_GENES, int(0.6 * len(slots)) - SHARED_PARTNERS))


def _edge_table(graph: nx.Graph, axis: "pd.Series[Any]") -> pd.DataFrame:
    edges = [(a, graph.nodes[a]["name"], b, graph.nodes[b]["name"]) for a, b in graph.edges]
    table = pd.DataFrame(edges, columns=["gene_a", "symbol_a", "gene_b", "symbol_b"], dtype="str")
    return table.assign(axis=axis["axis"], support=axis["support"], support_q=axis["support_q"])


def _draw(
    chart: Chart,
    graph: nx.Graph,
    slots: Array,
    kinds: dict[str, str],
    looks: dict[str, _Look],
    lit: Collection[str],
) -> Chart:
    style, font = chart.style, chart.style.smallest_font
    nodes = pd.DataFrame.from_dict(dict(graph.nodes), orient="index")
    nodes[["x", "y"]] = place_in_slots(graph, slots)
    reach = nodes["coordinate"].clip(lower=0)
    nodes["size"] = font * (0.65 + 0.7 * np.sqrt(reach / max(reach.max(), 1e-30)))
    kind = pd.Series(kinds).where(nodes["on_axis"], PARTNER)
    looks = looks | {PARTNER: ("diamond", style.colours.muted)}
    present = [name for name in looks if (kind == name).any()]
    chart.traces.append(_edges(graph, nodes, style))
    chart.traces += [_nodes(nodes[kind == name], name, looks[name], lit, style) for name in present]
    half = style.width / 2 - PADDING
    low, high = nodes["y"].min() - 1.2 * font, nodes["y"].max() + 2.4 * font
    chart.layout["xaxis"] = HIDDEN_AXIS | {"range": [-half, half]}
    chart.layout["yaxis"] = HIDDEN_AXIS | {"range": [low, high]}
    chart.frame(high - low, bottom=chart.legend(present))
    return chart


def _label_slots(width: float, height: float, across: float, down: float) -> Array:
    """Return staggered places, in pixels from the centre, whose labels cannot collide."""
    columns, rows = max(int(width / across - 0.5), 2), int(height / down)
    y, x = np.indices((rows, columns)).reshape(2, -1)
    staggered = x + (y % 2) / 2 - (columns - 0.5) / 2
    return np.column_stack([staggered * width / (columns + 0.5), (y - (rows - 1) / 2) * down])


def _edges(graph: nx.Graph, nodes: pd.DataFrame, style: Style) -> Spec:
    ends = nodes.loc[[gene for edge in graph.edges for gene in edge]]
    line = {"color": style.colours.faint, "width": 1 if len(graph.edges) < 150 else 0.5}
    trace: Spec = {"type": "scatter", "mode": "lines", "hoverinfo": "skip", "showlegend": False}
    return trace | {"line": line} | {at: strokes(ends[at].to_numpy().reshape(-1, 2)) for at in "xy"}


def _nodes(nodes: pd.DataFrame, kind: str, look: _Look, lit: Collection[str], style: Style) -> Spec:
    colours = style.colours
    is_lit = nodes.index.isin(lit).tolist()
    symbol, fill = look
    outline = colours.accent if fill == colours.paper else fill
    return {
        "type": "scatter",
        "mode": "markers+text",
        "name": kind,
        "x": nodes["x"].tolist(),
        "y": nodes["y"].tolist(),
        "text": [escape(symbol) for symbol in nodes["name"]],
        "textposition": "top center",
        "textfont": {
            "size": style.smallest_font,
            "color": [colours.highlight if on else colours.ink for on in is_lit],
            "weight": ["bold" if on else "normal" for on in is_lit],
        },
        "cliponaxis": False,
        "marker": {
            "symbol": symbol,
            "size": (nodes["size"] * (1.5 if kind == PARTNER else 1)).tolist(),
            "color": fill,
            "opacity": 1,
            "line": {"color": outline, "width": 1.2},
        },
        "hoverinfo": "text",
        "hovertext": [
            f"<b>{escape(symbol)}</b><br>{markup(wrap(name, 26))}<br>terms of this axis: {terms}"
            for symbol, name, terms in nodes[["name", "full_name", "axis_terms"]].to_numpy()
        ],
    }
