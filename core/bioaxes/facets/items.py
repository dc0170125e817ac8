"""The figures, tables and files of the facets lens. NetworkX loads late, for a quick start."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from bioaxes.axes.atlas import Atlas
from bioaxes.export import tables
from bioaxes.export.items import Item, Sheets
from bioaxes.facets.figures.evaluation import convergence, gold_scores, objective
from bioaxes.facets.links import axis_overlaps, module_edges
from bioaxes.facets.pairing import atlas_for
from bioaxes.facets.result import Facets
from bioaxes.facets.settings import FacetsView
from bioaxes.facets.views import shown_facet, shown_gene, shown_module
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style
from bioaxes.store import runs


def _all_facets(facets: Facets, view: FacetsView, style: Style) -> Chart:
    from bioaxes.facets.figures.modules import all_facets

    return all_facets(facets, style)


def _facet(facets: Facets, view: FacetsView, style: Style) -> Chart:
    from bioaxes.facets.figures.modules import facet_network

    return facet_network(facets, shown_facet(facets, view), style, view.module)


def _module(facets: Facets, view: FacetsView, style: Style) -> Chart:
    from bioaxes.facets.figures.proteins import module_network

    lit = facets.find_gene(view.gene) if view.gene.strip() else None
    return module_network(facets, shown_module(facets, view), style, lit)


def _gene(facets: Facets, view: FacetsView, style: Style) -> Chart:
    from bioaxes.facets.figures.proteins import gene_modules

    return gene_modules(facets, shown_gene(facets, view), style, view.facet)


def _whole_graph(facets: Facets, view: FacetsView) -> bytes:
    from bioaxes.facets.graphs import whole_graph

    return _facet_graph(facets, view) if view.facet else tables.as_graphml(whole_graph(facets))


def _facet_graph(facets: Facets, view: FacetsView) -> bytes:
    from bioaxes.facets.graphs import module_graph

    return tables.as_graphml(module_graph(facets, shown_facet(facets, view)))


def _module_graph(facets: Facets, view: FacetsView) -> bytes:
    from bioaxes.facets.graphs import protein_graph

    return tables.as_graphml(protein_graph(facets, shown_module(facets, view)))


def _gene_sets(facets: Facets, modules: pd.DataFrame) -> bytes:
    """Write modules as sets of symbols. No GO ID goes in a name: a module is not the whole term."""
    rows = facets.module_table.loc[modules.index, ["facet", "module", "name", "symbols"]]
    return tables.as_gmt(
        (f"facet_{facet}_module_{module}", name, symbols.split(" "))
        for facet, module, name, symbols in rows.to_numpy()
    )


def _all_sets(facets: Facets, view: FacetsView) -> bytes:
    return _gene_sets(facets, _modules(facets, view))


def _modules(facets: Facets, view: FacetsView) -> pd.DataFrame:
    """Return the modules of the view's facet, or else all."""
    table = facets.module_table
    return table.loc[facets.modules_of(view.facet).index] if view.facet else table


def _facet_sets(facets: Facets, view: FacetsView) -> bytes:
    return _gene_sets(facets, facets.modules_of(shown_facet(facets, view)))


def _proteins(facets: Facets, view: FacetsView) -> Sheets:
    return {"proteins": facets.genes_of(shown_module(facets, view)).drop(columns="synonyms")}


def _edges(facets: Facets, view: FacetsView) -> Sheets:
    return {"edges": module_edges(facets, shown_module(facets, view))}


def _overlaps(facets: Facets, view: FacetsView) -> Sheets:
    """List the overlaps of the view's module or axis, or else all."""
    atlas = runs.of_kind(Atlas, runs.opened(view.atlas)) if view.atlas else atlas_for(facets)
    table = axis_overlaps(facets, atlas)
    if view.module:
        table = table[table["module"] == facets.module(view.module)["module"]]
    if view.axis is not None:
        table = table[table["axis"] == atlas.axis(view.axis)["axis"]]
    table = table.join(facets.modules[["facet", "term", "name", "proteins"]], on="module")
    return {"overlaps": table.join(atlas.axes[["label", "support", "support_q"]], on="axis")}


_EVERYTHING: dict[str, Callable[[Any, Any], bytes]] = {"gmt": _all_sets, "graphml": _whole_graph}
ITEMS = {
    "facets": Item(_all_facets, files=_EVERYTHING, tall=True),
    "facet": Item(_facet, files={"gmt": _facet_sets, "graphml": _facet_graph}),
    "module": Item(_module, files={"graphml": _module_graph}),
    "gene": Item(
        _gene,
        tall=True,
        subject=lambda facets, view: facets.genes["symbol"][shown_gene(facets, view)],
    ),
    "convergence": Item(lambda facets, view, style: convergence(facets, style)),
    "objective": Item(lambda facets, view, style: objective(facets, style)),
    "gold": Item(lambda facets, view, style: gold_scores(facets, style)),
    "modules": Item(
        sheets=lambda facets, view: {"modules": _modules(facets, view)}, files=_EVERYTHING
    ),
    "proteins": Item(sheets=_proteins),
    "edges": Item(sheets=_edges),
    "overlaps": Item(sheets=_overlaps),
    "comparison": Item(sheets=lambda facets, view: {"comparison": facets.comparison()}),
    "summary": Item(sheets=lambda facets, view: {"facets": facets.facets}),
    "starts": Item(sheets=lambda facets, view: {"starts": facets.starts}),
    "terms": Item(sheets=lambda facets, view: {"terms": facets.terms}),
}
