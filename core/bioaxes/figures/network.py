"""An axis's genes as a network."""

from collections.abc import Collection

import networkx as nx
import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from bioaxes.arrays import Array
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.subnetwork import SHARED_PARTNERS, subnetwork
from bioaxes.figures.chart import HIDDEN_AXIS, PADDING, Chart, Spec, axis_title
from bioaxes.figures.style import Style
from bioaxes.figures.text import ems, escape, markup, plural, wrap

MOST_GENES = 50
ANNOTATED, UNANNOTATED, PARTNER = (
    "Has a term of the axis",
    "Has none",
    "Shared partner, off the axis",
)


def gene_network(atlas: Atlas, axis: int, style: Style, lit: Collection[str] = ()) -> Chart:
    """Draw an axis's leading genes and their interactions. The genes in `lit` stand out."""
    row, font = atlas.axis(axis), style.smallest_font
    symbols = atlas.genes_of(axis)["symbol"].head(MOST_GENES).tolist()
    width, height = (
        style.width - 2 * PADDING,
        min(style.height - (130 if style.titled else 40), 0.85 * style.width),
    )
    slot = np.percentile([ems(symbol) for symbol in symbols] or [4], 95) * font + 6, 3.1 * font
    slots = _slots(width, max(height, 4 * slot[1]), *slot)
    most = max(1, min(MOST_GENES, int(0.6 * len(slots)) - SHARED_PARTNERS))
    graph = subnetwork(atlas, axis, most=most, keep=lit)

    edges = [(a, graph.nodes[a]["name"], b, graph.nodes[b]["name"]) for a, b in graph.edges]
    table = pd.DataFrame(edges, columns=["gene_a", "symbol_a", "gene_b", "symbol_b"], dtype="str")
    table = table.assign(axis=axis, support=row["support"], support_q=row["support_q"])
    genes = plural(row["genes"], "gene")
    which = f"Its {genes}" if row["genes"] <= most else f"The {most} leading of its {genes}"
    caption = f"{which}, and their interactions. Larger dots lie further along the axis."
    chart = Chart(axis_title(row), caption, table, style)
    if not graph:
        chart.caption = "No gene has its largest coordinate on this axis."
        return chart.say("With no genes, there is no network to draw.")

    nodes = pd.DataFrame.from_dict(dict(graph.nodes), orient="index")
    nodes[["x", "y"]] = _place(graph, slots)
    kinds = np.select(
        [~nodes["on_axis"], nodes["axis_terms"] > 0], [PARTNER, ANNOTATED], UNANNOTATED
    )
    chart.traces.append(_edges(graph, nodes, style))
    present = [kind for kind in (ANNOTATED, UNANNOTATED, PARTNER) if kind in kinds]
    reach = nodes["coordinate"].clip(lower=0)
    nodes["size"] = font * (0.65 + 0.7 * np.sqrt(reach / max(reach.max(), 1e-30)))
    chart.traces += [_nodes(nodes[kinds == kind], kind, lit, style) for kind in present]
    low, high = nodes["y"].min() - 1.2 * font, nodes["y"].max() + 2.4 * font
    chart.layout["xaxis"] = HIDDEN_AXIS | {"range": [-width / 2, width / 2]}
    chart.layout["yaxis"] = HIDDEN_AXIS | {"range": [low, high]}
    chart.frame(high - low, bottom=chart.legend(present))
    return chart


def _slots(width: float, height: float, across: float, down: float) -> Array:
    """Return staggered places, in pixels from the centre, whose labels cannot collide."""
    columns, rows = max(int(width / across - 0.5), 2), int(height / down)
    y, x = np.indices((rows, columns)).reshape(2, -1)
    staggered = x + (y % 2) / 2 - (columns - 0.5) / 2
    return np.column_stack([staggered * width / (columns + 0.5), (y - (rows - 1) / 2) * down])


def _place(graph: nx.Graph, slots: Array) -> Array:
    """Lay the graph out, then move each gene to the nearest free slot."""
    hops = np.minimum(nx.floyd_warshall_numpy(graph), 4)
    distances = {a: dict(zip(graph, row, strict=True)) for a, row in zip(graph, hops, strict=True)}
    free = np.array(list(nx.kamada_kawai_layout(graph, dist=distances).values()))
    spread = np.abs(slots).max(axis=0) * min(1, 0.3 + np.sqrt(2 * len(graph) / len(slots)))
    wanted = free / np.maximum(np.abs(free).max(axis=0), 1e-9) * spread
    _, chosen = linear_sum_assignment(np.square(wanted[:, None] - slots).sum(axis=2))
    return np.asarray(slots[chosen])


def _edges(graph: nx.Graph, nodes: pd.DataFrame, style: Style) -> Spec:
    ends = {
        edge: [at for a, b in graph.edges for at in (place[a], place[b], None)]
        for edge, place in nodes[["x", "y"]].to_dict().items()
    }
    line = {"color": style.colours.faint, "width": 1 if len(graph.edges) < 150 else 0.5}
    return {
        "type": "scatter",
        "mode": "lines",
        "line": line,
        "hoverinfo": "skip",
        "showlegend": False,
    } | {str(edge): values for edge, values in ends.items()}


def _nodes(nodes: pd.DataFrame, kind: str, lit: Collection[str], style: Style) -> Spec:
    colours = style.colours
    is_lit = nodes.index.isin(lit).tolist()
    fill = {ANNOTATED: colours.accent, UNANNOTATED: colours.paper, PARTNER: colours.muted}[kind]
    outline = colours.muted if kind == PARTNER else colours.accent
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
            "symbol": "diamond" if kind == PARTNER else "circle",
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
