"""The figures, tables and files of an atlas."""

from collections.abc import Callable

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.evaluation.tables import complex_tables, evaluation_tables, verdict_table
from bioaxes.axes.export import evolution, questions, report
from bioaxes.axes.export.obo import as_obo
from bioaxes.axes.families import side_by_side
from bioaxes.axes.figures.axis_map import axis_map
from bioaxes.axes.figures.evaluation import comparison, complex_recovery, term_degrees
from bioaxes.axes.figures.heatmap import lin_heatmap
from bioaxes.axes.figures.stability import refit_curves, stability_histogram
from bioaxes.axes.figures.theme_map import theme_map
from bioaxes.axes.interactions import interactions, low_lin_axes, pair_tables
from bioaxes.axes.neighbourhood import genes_around
from bioaxes.axes.search import lit_genes, lit_terms
from bioaxes.axes.settings import AxesView
from bioaxes.axes.theme_tree import theme_graph
from bioaxes.axes.wording import verdict
from bioaxes.export import tables
from bioaxes.export.items import Item, Sheets
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style


def _heatmap(atlas: Atlas, view: AxesView, style: Style) -> Chart:
    axis = view.needed_axis
    lit = lit_terms(atlas, axis, view.highlight) + lit_genes(atlas, axis, view.highlight)
    return lin_heatmap(atlas, axis, style, lit, view.measure.lower() or "lin")


def _network(atlas: Atlas, view: AxesView, style: Style) -> Chart:
    from bioaxes.axes.figures.gene_network import gene_network  # NetworkX would slow the start.

    axis = view.needed_axis
    return gene_network(atlas, axis, style, lit_genes(atlas, axis, view.highlight))


def _pair(atlas: Atlas, view: AxesView, style: Style) -> Chart:
    from bioaxes.axes.figures.gene_network import pair_network

    return pair_network(atlas, view.needed_axis, view.highlight.split(","), style)


def _network_file(atlas: Atlas, view: AxesView) -> bytes:
    from bioaxes.axes.subnetwork import subnetwork

    return tables.as_graphml(subnetwork(atlas, view.needed_axis))


def _gene_sets(atlas: Atlas, view: AxesView) -> bytes:
    """Write each axis's members as a set of symbols, described by its support and label."""
    symbols = atlas.members.groupby("axis")["symbol"].agg(list).to_dict()
    return tables.as_gmt(
        (f"axis_{axis['axis']}", f"{verdict(axis)}: {axis['label']}", symbols[axis["axis"]])
        for axis in atlas.axes.to_dict("records")
    )


def _table(name: str) -> Callable[[Atlas, AxesView], Sheets]:
    return lambda atlas, view: {name: atlas.tables(view.axis)[name]}


def _members(atlas: Atlas, view: AxesView) -> Sheets:
    """Of one axis, also give what its page shows: the evidence, and the genes near it."""
    sheets = {"members": atlas.tables(view.axis)["members"]}
    if view.axis is not None:
        columns = ["gene", "symbol", "name", "role", "weight", "binds", "partners"]
        sheets["members_and_near"] = genes_around(atlas, view.axis)[columns]
    return sheets


ITEMS = {
    "report": Item(files={"html": lambda atlas, view: report.report_html(atlas).encode()}),
    "heatmap": Item(_heatmap, tall=True),
    "network": Item(_network, files={"graphml": _network_file}),
    "pair": Item(
        _pair, lambda atlas, view: pair_tables(atlas, view.needed_axis, view.highlight.split(","))
    ),
    "map": Item(lambda atlas, view, style: axis_map(atlas, style, view.colour)),
    "themes": Item(
        lambda atlas, view, style: theme_map(atlas, style, view),
        files={
            "graphml": lambda atlas, view: tables.as_graphml(theme_graph(atlas)),
            "obo": lambda atlas, view: as_obo(atlas),
        },
        tall=True,
    ),
    **evolution.ITEMS,
    "recovery": Item(lambda atlas, view, style: complex_recovery(atlas, style)),
    "comparison": Item(lambda atlas, view, style: comparison(atlas, style)),
    "degrees": Item(lambda atlas, view, style: term_degrees(atlas, style)),
    "stability": Item(lambda atlas, view, style: stability_histogram(atlas, style)),
    "refits": Item(
        lambda atlas, view, style: refit_curves(atlas, style),
        lambda atlas, view: {"refits": atlas.refits()},
    ),
    **questions.ITEMS,
    "axes": Item(sheets=_table("axes"), files={"gmt": _gene_sets}),
    "members": Item(sheets=_members),
    "terms": Item(sheets=_table("terms")),
    "genes": Item(sheets=_table("genes")),
    "keywords": Item(sheets=_table("keywords")),
    "types": Item(sheets=lambda atlas, view: {"types": side_by_side(atlas, view.axis)}),
    "interactions": Item(
        sheets=lambda atlas, view: {
            "interactions": interactions(atlas),
            "low_lin_axes": low_lin_axes(atlas),
        }
    ),
    "evaluation": Item(sheets=lambda atlas, view: evaluation_tables(atlas)),
    "verdicts": Item(sheets=lambda atlas, view: {"verdicts": verdict_table(atlas)}),
    "complexes": Item(sheets=lambda atlas, view: complex_tables(atlas)),
    "tables": Item(sheets=lambda atlas, view: atlas.tables(view.axis), as_tsv=False),
}
