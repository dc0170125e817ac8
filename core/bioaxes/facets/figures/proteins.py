"""A module's proteins as a network, and a gene's module in every facet."""

from functools import lru_cache, partial

import networkx as nx
import numpy as np
from scipy.sparse.csgraph import shortest_path

from bioaxes.facets.figures.colours import facet_colour
from bioaxes.facets.figures.drawing import Drawing, Panel, alone, cells, side_by_side
from bioaxes.facets.links import module_edges
from bioaxes.facets.result import Facets
from bioaxes.facets.wording import facet_title
from bioaxes.figures.chart import Chart
from bioaxes.figures.graph_layout import place_in_slots
from bioaxes.figures.style import Style
from bioaxes.figures.text import ems, escape, markup, shortened, wrap
from bioaxes.wording import plural

MOST_PROTEINS, FILLED, LONGEST_SYMBOL = 80, 0.7, 9
KEY = "Larger dots have more partners in the module."
_TO_GENE = {"tab": "gene", "facet": "", "module": "", "part": ""}
NO_MODULE = "In no module of this facet"


def module_network(facets: Facets, module: int, style: Style, lit: int | None = None) -> Chart:
    """Draw a module's proteins and their interactions. `lit` is a row of the run's genes."""
    row = facets.module(module)
    title = f"Module {module} of facet {row['facet']}: {row['name']}"
    chart = Chart(title, _caption(0, row["proteins"]), module_edges(facets, module), style)

    def draw(width: float, height: float) -> Drawing:
        drawing = _drawing(facets, module, style, lit, width, height)
        chart.caption = _caption(len(drawing.graph), row["proteins"])
        return drawing

    return alone(chart, draw)


def gene_modules(facets: Facets, gene: str, style: Style, facet: int | None = None) -> Chart:
    """Draw a gene's most profitable module in every facet, or in one."""
    modules, lit = facets.modules_with(gene), facets.find_gene(gene)
    first = modules.drop_duplicates("facet").set_index("facet")
    symbol = facets.genes["symbol"].iloc[lit]
    if facet is not None:
        own = modules.index[modules["facet"] == facets.facet(facet)["facet"]]
        if own.empty:
            return Chart(symbol, "", modules.loc[own], style).say(f"{NO_MODULE}.")
        chart = module_network(facets, int(own[0]), style, lit)
        if not style.titled:  # The page has room for one line.
            drawn = chart.caption.partition(",")[0]
            chart.caption = (
                f"First of {len(own)} modules. {drawn}." if len(own) > 1 else f"{drawn}."
            )
        return chart
    panels = [
        Panel(
            facet_title(facets, number),
            first["name"].get(number, ""),
            facet_colour(number),
            partial(_drawing, facets, first["module"][number], style, lit)
            if number in first.index
            else lambda width, height: None,
        )
        for number in facets.facets.index
    ]
    caption = f"Its most profitable module in each; where room is short, its partners first. {KEY}"
    table = facets.module_table.loc[modules.index]
    return side_by_side(Chart(f"{symbol} in every facet", caption, table, style), panels, NO_MODULE)


def _caption(shown: int, proteins: int) -> str:
    which = f"{shown} of its " if shown < proteins else "Its "
    return f"{which}{plural(proteins, 'protein')}, and their interactions. {KEY}"


@lru_cache(maxsize=64)
def _drawing(
    facets: Facets, module: int, style: Style, lit: int | None, width: float, height: float
) -> Drawing:
    font, genes = style.smallest_font, facets.genes_of(module)
    rows, links = genes.index.to_numpy(), facets.adjacency[genes.index][:, genes.index]
    labels = [shortened(symbol, LONGEST_SYMBOL, 1) for symbol in genes["symbol"].tolist()]
    across = float(np.percentile([ems(line) for (line,) in labels], 95)) * font + 4
    slots = cells(width, height, across, 2.9 * font)
    # Show the proteins nearest to the lit one, or to the best connected, so that they stay linked.
    hops = shortest_path(links, unweighted=True, indices=(rows == lit).argmax())
    shown = np.argsort(hops, kind="stable")[: min(int(FILLED * len(slots)), MOST_PROTEINS)]
    among, genes = links.toarray()[np.ix_(shown, shown)], genes.take(shown)
    graph = nx.from_numpy_array(among, nodelist=rows[shown].tolist(), edge_attr=None)
    inside = genes["inside"].to_numpy()
    return Drawing(
        graph,
        facet_colour(facets.module(module)["facet"]),
        places=place_in_slots(graph, slots) + np.array([0, 0.65 * font]),
        sizes=font * (0.6 + 0.7 * np.sqrt(inside / max(inside.max(), 1))),
        labels=[labels[number] for number in shown],
        hovers=[
            f"<b>{escape(symbol)}</b><br>{markup(wrap(name, 26))}<br>partners here: {count}"
            for symbol, name, count in zip(genes["symbol"], genes["name"], inside, strict=True)
        ],
        queries=[_TO_GENE | {"gene": name} for name in facets.gene_names.take(rows[shown])],
        lit=lit,
    )
