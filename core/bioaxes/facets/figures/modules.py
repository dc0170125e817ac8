"""Facets as networks of labelled modules."""

from functools import lru_cache, partial

import networkx as nx
import numpy as np
import pandas as pd

from bioaxes.facets.figures.colours import facet_colour
from bioaxes.facets.figures.drawing import Drawing, Panel, alone, cells, side_by_side, untangled
from bioaxes.facets.links import module_links
from bioaxes.facets.result import Facets
from bioaxes.facets.wording import facet_subtitle, facet_title, scope_sentence
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style
from bioaxes.figures.text import LINE_HEIGHT, ems, escape, markup, shortened, wrap
from bioaxes.wording import plural

LABEL_WIDTH, LABEL_LINES, LARGEST_DOT = 10.4, 3, 1.6
"""In font sizes and lines."""
MOST_MODULES = 60
KEY = "Larger dots hold more proteins, and lines join each module to its two closest."

_SHORTER = {
    "positive regulation": "pos. reg.",
    "negative regulation": "neg. reg.",
    "regulation": "reg.",
    "endoplasmic reticulum": "ER",
    "RNA polymerase": "Pol",
    "cellular response": "response",
    "metabolic process": "metabolism",
    "catabolic process": "catabolism",
    "biosynthetic process": "biosynthesis",
    "signaling pathway": "signaling",
}


def facet_network(facets: Facets, facet: int, style: Style, lit: int | None = None) -> Chart:
    """Draw as many of a facet's leading modules as have room for their names."""
    modules = facets.module_table.loc[facets.modules_of(facet).index]
    chart = Chart(
        facet_title(facets, facet), _caption(len(modules), len(modules) + 1), modules, style
    )

    def draw(width: float, height: float) -> Drawing:
        drawing = _drawing(facets, facet, style, lit, width, height)
        chart.caption = _caption(len(drawing.graph), len(modules))
        return drawing

    return alone(chart, draw)


def all_facets(facets: Facets, style: Style) -> Chart:
    """Draw the facets side by side."""
    caption = f"{scope_sentence(facets)} Each panel has a facet's most profitable modules. {KEY}"
    panels = [
        Panel(
            facet_title(facets, facet),
            facet_subtitle(facets, facet),
            facet_colour(facet),
            partial(_drawing, facets, facet, style, None),
        )
        for facet in facets.facets.index
    ]
    return side_by_side(Chart(facets.name, caption, facets.module_table, style), panels)


def _caption(shown: int, modules: int) -> str:
    which = f"The {shown} most profitable of its " if shown < modules else "Its "
    return f"{which}{plural(modules, 'module')}. {KEY}"


@lru_cache(maxsize=64)
def _drawing(
    facets: Facets, facet: int, style: Style, lit: int | None, width: float, height: float
) -> Drawing:
    font, modules = style.smallest_font, facets.modules_of(facet)
    tall = (LARGEST_DOT + LABEL_LINES * LINE_HEIGHT) * font
    slots = cells(width, height, (LABEL_WIDTH + 0.4) * font, tall)
    # A large drawing leaves some places free, so that its groups stand apart.
    room = min(len(slots), max(14, int(0.8 * len(slots))), MOST_MODULES)
    nodes = modules.iloc[np.sort(np.argsort(modules.index != lit, kind="stable")[:room])]
    links = module_links(facets, nodes.index.to_numpy(), strongest=True)
    graph = nx.Graph()
    graph.add_nodes_from(nodes.index)
    graph.add_edges_from(links[["module_a", "module_b"]].to_numpy().tolist())
    share = np.sqrt(nodes["proteins"].to_numpy() / facets.modules["proteins"].max())
    return Drawing(
        graph,
        facet_colour(facet),
        places=untangled(graph, slots) + np.array([0, (tall - LARGEST_DOT * font) / 2]),
        sizes=np.maximum(LARGEST_DOT * share, 0.6) * font,
        labels=[_label(name) for name in nodes["name"].tolist()],
        hovers=_hovers(nodes),
        queries=[{"tab": "facet", "module": n, "facet": ""} for n in nodes.index.tolist()],
        lit=lit,
    )


def _label(name: str) -> list[str]:
    """Abbreviate a name only as far as it must be to fit."""
    for long, short in _SHORTER.items():
        if len(wrap(name, LABEL_WIDTH)) > LABEL_LINES:
            name = name.replace(long, short)
    if len(wrap(name, LABEL_WIDTH)) > LABEL_LINES or max(map(ems, name.split(" "))) > LABEL_WIDTH:
        lines = shortened(name.replace("-", "- "), LABEL_WIDTH, LABEL_LINES)
        return [line.replace("- ", "-") for line in lines]
    return wrap(name, LABEL_WIDTH)


def _hovers(modules: pd.DataFrame) -> list[str]:
    return [
        f"<b>{markup(wrap(name, 26))}</b><br>{escape(term)}<br>{proteins} proteins, {edges} edges"
        for name, term, proteins, edges in modules[["name", "term", "proteins", "edges"]].to_numpy()
    ]
