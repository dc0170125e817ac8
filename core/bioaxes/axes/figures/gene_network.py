"""An axis's members as a network."""

from collections.abc import Collection
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

from bioaxes.arrays import Array, row_members
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.neighbourhood import MEMBER, NEAR, PARTNER, genes_around, naming_genes
from bioaxes.axes.subnetwork import SHARED_PARTNERS, subnetwork
from bioaxes.axes.wording import axis_title
from bioaxes.errors import SettingError
from bioaxes.figures.cells import COLOUR_BAR, colour_axis
from bioaxes.figures.chart import HIDDEN_AXIS, PADDING, Chart, Spec, strokes
from bioaxes.figures.graph_layout import place_in_slots
from bioaxes.figures.style import DIVERGING, Style
from bioaxes.figures.text import ems, escape, markup, wrap
from bioaxes.wording import plural

MOST_GENES, MOST_APART = 60, 8
APART = {NEAR: "Only near the axis", PARTNER: "Shared partner"}
"""The genes that are drawn in a row of their own, and their names in the legend."""
ROW_HEIGHT = 3.1
"""In font sizes."""

_Look = tuple[str, str]
"""A marker's symbol and its fill."""


def gene_network(
    atlas: Atlas,
    axis: int,
    style: Style,
    lit: Collection[str] = (),
    values: "pd.Series[float] | None" = None,
    value_title: str = "Value",
) -> Chart:
    """Draw an axis's members and their interactions, above a row of the genes around them.

    The genes in `lit` stand out. `values`, by row of `atlas.genes`, paint the members on a scale
    that diverges from 0.
    """
    row, genes, colours = (
        atlas.axis(axis),
        genes_around(atlas, axis, SHARED_PARTNERS),
        style.colours,
    )
    slots, most, across = _room(genes, style, has_bar=values is not None)
    is_lit = genes["gene"].isin(lit).to_numpy()
    genes = genes.iloc[np.argsort(~is_lit, kind="stable")]
    members = genes[genes["role"] == MEMBER].head(most)
    partners = genes[genes["role"] == PARTNER].head(across // 2)
    near = genes[(genes["role"] == NEAR) & ((genes["binds"] > 0) | genes["gene"].isin(lit))]
    genes = pd.concat([members, near.head(across - len(partners)), partners])

    count = plural(row["members"], "member")
    which = f"Its {count}" if row["members"] <= most else f"The {most} leading of its {count}"
    caption = f"{which}, and their interactions. Larger dots weigh more."
    caption += " Below: non-members that bind them." * (len(genes) > len(members))
    kinds, looks = pd.Series("Member", members.index), {"Member": ("circle", colours.accent)}
    if values is not None:
        genes = genes.assign(value=values.reindex(members.index).astype(float))
        unmarked, is_marked = "Member without a value", genes["value"].notna()[members.index]
    else:
        listed = row_members(naming_genes(atlas), axis)
        unmarked = "Member that the naming term does not list"
        is_marked = pd.Series(members.index.isin(listed) | (not len(listed)), members.index)
    genes = genes.assign(kind=kinds.where(is_marked, unmarked))
    looks[unmarked] = "circle", colours.paper
    chart = Chart(axis_title(row), caption, pd.DataFrame(), style)
    return _draw(chart, subnetwork(atlas, axis, genes), genes, slots, looks, lit, value_title)


def pair_network(atlas: Atlas, axis: int, terms: list[str], style: Style) -> Chart:
    """Draw those genes of an axis that two of its terms annotate, and their interactions."""
    row, names = atlas.axis(axis), atlas.terms_of(axis).set_index("term")["name"]
    if len(terms) != 2 or not set(terms) <= set(names.index):
        problem = f"Give two term IDs of axis {axis}, joined by a comma, as --highlight."
        raise SettingError(problem, field="highlight")
    genes = genes_around(atlas, axis, SHARED_PARTNERS)
    first, second = (genes.index.isin(atlas.genes_with(term).index) for term in terms)
    looks = {
        "First term only": ("circle", style.colours.accent),
        "Second term only": ("square", style.colours.highlight),
        "Both": ("circle", style.colours.paper),
    }
    # The smaller term's genes go first, or the larger one could crowd them out.
    is_later = ~(first if first.sum() < second.sum() else second)
    own = genes.assign(kind=np.array(list(looks))[second * (1 + first)], is_later=is_later)
    own = own[(first | second) & genes.index.isin(row_members(atlas.own_genes, axis))]
    slots, most, across = _room(own, style)
    which = "The" if len(own) <= most else f"{most} of the {len(own)}"
    caption = f"{which} genes of the axis with “{names[terms[0]]}” (first) "
    caption += f"or “{names[terms[1]]}” (second)."
    chart = Chart(axis_title(row), caption, pd.DataFrame(), style)
    if own.empty:
        return chart.say("Neither term annotates a gene of this axis.")
    partners = genes[genes["role"] == PARTNER].head(across)
    genes = pd.concat([own.sort_values("is_later", kind="stable").head(most), partners])
    return _draw(chart, subnetwork(atlas, axis, genes), genes, slots, looks, ())


def _room(genes: pd.DataFrame, style: Style, *, has_bar: bool = False) -> tuple[Array, int, int]:
    """Return the places for genes, how many can take one, and how many fit in the row below."""
    font = style.smallest_font
    width = style.width - 2 * PADDING - has_bar * COLOUR_BAR * style.font
    down = ROW_HEIGHT * font
    height = min(style.height - (170 if style.titled else 70) - 1.5 * down, 0.8 * style.width)
    widths = [ems(symbol) for symbol in genes["symbol"].head(MOST_GENES)]
    across = float(np.percentile(widths or [4], 95)) * font + 6
    slots = _label_slots(width, max(height, 3 * down), across, down)
    in_row = min(MOST_APART, int(width / (max([5.5, *widths]) * font + 6)))
    return slots, max(1, min(MOST_GENES, int(0.6 * len(slots)))), in_row


def _edge_table(graph: nx.Graph) -> pd.DataFrame:
    names, roles = dict(graph.nodes(data="name")), dict(graph.nodes(data="role"))
    edges = [(a, names[a], b, names[b], roles[a], roles[b]) for a, b in graph.edges]
    columns = ["gene_a", "symbol_a", "gene_b", "symbol_b", "role_a", "role_b"]
    about: dict[str, Any] = {
        name: graph.graph.get(name) for name in ("axis", "support", "support_q")
    }
    return pd.DataFrame(edges, columns=columns, dtype="str").assign(**about)


def _draw(
    chart: Chart,
    graph: nx.Graph,
    genes: pd.DataFrame,
    slots: Array,
    looks: dict[str, _Look],
    lit: Collection[str],
    value_title: str = "",
) -> Chart:
    """Genes with a `kind` take the slots. The others stand apart, in a row below them."""
    style, font, is_painted = chart.style, chart.style.smallest_font, "value" in genes
    bar = is_painted * COLOUR_BAR * style.font
    half = (style.width - bar) / 2 - PADDING
    nodes = genes.set_index("gene")
    is_apart = nodes["kind"].isna().to_numpy()
    places = np.zeros((len(nodes), 2))
    places[~is_apart] = place_in_slots(nx.Graph(_inner(graph, nodes.index[~is_apart])), slots)
    step = min(2 * half / max(is_apart.sum(), 1), 11 * font)
    places[is_apart, 0] = (np.arange(is_apart.sum()) - (is_apart.sum() - 1) / 2) * step
    places[is_apart, 1] = places[~is_apart, 1].min() - 1.25 * ROW_HEIGHT * font
    nodes = nodes.assign(
        x=places[:, 0],
        y=places[:, 1],
        size=font * (0.7 + 0.7 * nodes["weight"].fillna(0)),
        kind=nodes["kind"].fillna(nodes["role"].map(APART)),
        is_apart=is_apart,
        is_lit=nodes.index.isin(lit),
    )
    muted = style.colours.muted
    looks = looks | {APART[NEAR]: ("circle", muted), APART[PARTNER]: ("diamond", muted)}
    present = [name for name in looks if (nodes["kind"] == name).any()]
    chart.table = _edge_table(graph)
    chart.traces += _edges(graph, nodes, style)
    for name in present:
        own = nodes[nodes["kind"] == name]
        chart.traces.append(_nodes(own, name, looks[name], style, value_title))
    low, high = nodes["y"].min() - 2.4 * font, nodes["y"].max() + 2.4 * font
    if is_painted:
        reach = float(f"{nodes['value'].fillna(0).abs().max() or 1:.2g}")
        length = min(high - low, 14 * style.font)
        scale, span = DIVERGING[style.theme], (-reach, reach)
        chart.layout["coloraxis"] = colour_axis(style, scale, span, escape(value_title), length)
        present = [name for name in present if name != "Member"]
    chart.layout["xaxis"] = HIDDEN_AXIS | {"range": [-half, half]}
    chart.layout["yaxis"] = HIDDEN_AXIS | {"range": [low, high]}
    chart.frame(high - low, right=bar, bottom=chart.legend(present))
    return chart


def _inner(graph: nx.Graph, genes: "pd.Index[str]") -> dict[str, list[str]]:
    """List the edges among some genes in their order, which a subgraph would not keep."""
    kept = set(genes)
    return {gene: [other for other in graph[gene] if other in kept] for gene in genes}


def _label_slots(width: float, height: float, across: float, down: float) -> Array:
    """Return staggered places, in pixels from the centre, whose labels cannot collide."""
    columns, rows = max(int(width / across - 0.5), 2), int(height / down)
    y, x = np.indices((rows, columns)).reshape(2, -1)
    staggered = x + (y % 2) / 2 - (columns - 0.5) / 2
    return np.column_stack([staggered * width / (columns + 0.5), (y - (rows - 1) / 2) * down])


def _edges(graph: nx.Graph, nodes: pd.DataFrame, style: Style) -> list[Spec]:
    """Draw the edges to the row below palest, and a lit gene's on top of all others."""
    ends = nodes.index.get_indexer(pd.Index([gene for edge in graph.edges for gene in edge]))
    x, y, is_apart, is_lit = (
        nodes[name].to_numpy()[ends].reshape(-1, 2) for name in ("x", "y", "is_apart", "is_lit")
    )
    # With many genes lit, their edges would hide all else.
    is_lit = is_lit.any(axis=1) & (nodes["is_lit"].sum() == 1)
    apart, colours, is_crowded = is_apart.sum(axis=1), style.colours, len(x) > 150
    layers = [
        ((apart == 1) & ~is_lit, colours.grid, 0.6 if is_crowded else 1),
        ((apart == 0) & ~is_lit, colours.faint, 0.4 if is_crowded else 1.2),
        ((apart < 2) & is_lit, colours.highlight, 0.7 if is_crowded else 1.2),
    ]
    trace: Spec = {"type": "scatter", "mode": "lines", "hoverinfo": "skip", "showlegend": False}
    return [
        trace
        | {"line": {"color": colour, "width": width}, "x": strokes(x[own]), "y": strokes(y[own])}
        for own, colour, width in layers
        if own.any()
    ]


def _nodes(nodes: pd.DataFrame, kind: str, look: _Look, style: Style, value_title: str) -> Spec:
    colours, is_lit, is_apart = style.colours, nodes["is_lit"].tolist(), kind in APART.values()
    symbol, fill = look
    marker = {
        "symbol": symbol,
        "size": (nodes["size"] * (1.3 if symbol == "diamond" else 1)).tolist(),
        "color": fill,
        "opacity": 1,
        "line": {"color": colours.accent if fill == colours.paper else fill, "width": 1.2},
    }
    hovers = [
        f"<b>{escape(own)}</b><br>{markup(wrap(name, 26))}<br>binds {plural(binds, 'member')}"
        for own, name, binds in nodes[["symbol", "name", "binds"]].to_numpy()
    ]
    is_painted = "value" in nodes and bool(nodes["value"].notna().all())
    if is_painted:
        values = nodes["value"].tolist()
        marker |= {"color": values, "coloraxis": "coloraxis", "size": 1.4 * style.smallest_font}
        marker["line"] = {"color": colours.muted, "width": 0.8}
        told = (f"<br>{escape(value_title)}: {value:.3g}" for value in values)
        hovers = [hover + value for hover, value in zip(hovers, told, strict=True)]
    ink = colours.muted if is_apart else colours.ink
    return {
        "type": "scatter",
        "mode": "markers+text",
        "name": kind,
        "showlegend": not is_painted,
        "x": nodes["x"].tolist(),
        "y": nodes["y"].tolist(),
        "text": [escape(symbol) for symbol in nodes["symbol"]],
        "textposition": "bottom center" if is_apart else "top center",
        "textfont": {
            "size": style.smallest_font,
            # A halo keeps names clear of the edges. In a PDF it would turn them into bitmaps.
            "shadow": "none" if style.vector else ", ".join([f"0 0 2px {colours.paper}"] * 4),
            "color": [colours.highlight if on else ink for on in is_lit],
            "weight": ["bold" if on else "normal" for on in is_lit],
        },
        "cliponaxis": False,
        "marker": marker,
        "hoverinfo": "text",
        "hovertext": hovers,
    }
