"""The figures and tables of a Directions run. Each follows the view's region."""

from collections.abc import Callable
from dataclasses import replace

from bioaxes.directions.figures.apart import what_sets_apart
from bioaxes.directions.figures.maps import function_map, gene_ring
from bioaxes.directions.figures.matrices import eigengene_correlations, eigengene_heatmap
from bioaxes.directions.figures.turns import compasses
from bioaxes.directions.region import Region
from bioaxes.directions.result import Directions
from bioaxes.directions.settings import DirectionsView
from bioaxes.errors import SettingError
from bioaxes.export import tables
from bioaxes.export.items import Item, Sheets
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style


def _figure(draw: Callable[[Directions, DirectionsView, Style], Chart]) -> Item:
    """A figure may grow tall to keep its names whole, but its type stays as large as in others."""

    def figure(run: Directions, view: DirectionsView, style: Style) -> Chart:
        if not set(view.plane) <= set(run.points.columns):
            raise SettingError("This embedding is 2D. Leave out --plane.", field="plane")
        smallest = max(style.smallest_font, 0.8 * style.font)
        return draw(run, view, replace(style, smallest_font=smallest))

    return Item(figure, tall=True)


def _of_region(draw: Callable[[Region, DirectionsView, Style], Chart]) -> Item:
    return _figure(lambda run, view, style: draw(run.region(view.region), view, style))


def _table(name: str) -> Callable[[Directions, DirectionsView], Sheets]:
    return lambda run, view: {name: run.region(view.region).tables()[name]}


def _findings(run: Directions, view: DirectionsView) -> Sheets:
    return {"findings": run.apart(view.label, region=view.region, atlas=view.atlas).table}


def _gene_sets(run: Directions, view: DirectionsView) -> bytes:
    """Write the significant sets, each with its informative genes."""
    region = run.region(view.region)
    passing = region.significant(view.cut)
    return tables.as_gmt(
        (term, name, region.members(row)["symbol"])
        for row, term, name in passing[["term", "name"]].itertuples()
    )


ITEMS = {
    "map": _of_region(function_map),
    "apart": _figure(what_sets_apart),
    "ring": _of_region(gene_ring),
    "heatmap": _of_region(eigengene_heatmap),
    "correlation": _of_region(eigengene_correlations),
    "comparison": _of_region(compasses),
    "terms": Item(sheets=_table("terms"), files={"gmt": _gene_sets}),
    "findings": Item(sheets=_findings),
    "genes": Item(sheets=_table("genes")),
    "samples": Item(sheets=lambda run, view: {"samples": run.samples_in(view.region)}),
    "tables": Item(sheets=lambda run, view: run.region(view.region).tables(), as_tsv=False),
}
