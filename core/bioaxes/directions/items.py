"""The figures and tables of a Directions run. Each follows the view's region."""

from collections.abc import Callable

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


def _figure(draw: Callable[[Region, DirectionsView, Style], Chart]) -> Item:
    def figure(run: Directions, view: DirectionsView, style: Style) -> Chart:
        if not set(view.plane) <= set(run.points.columns):
            raise SettingError("This embedding is 2D. Leave out --plane.", field="plane")
        return draw(run.region(view.region), view, style)

    return Item(figure)


def _table(name: str) -> Callable[[Directions, DirectionsView], Sheets]:
    return lambda run, view: {name: run.region(view.region).tables()[name]}


def _gene_sets(run: Directions, view: DirectionsView) -> bytes:
    """Write the significant sets, each with its informative genes."""
    region = run.region(view.region)
    passing = region.significant(view.cut)
    return tables.as_gmt(
        (term, name, region.members(row)["symbol"])
        for row, term, name in passing[["term", "name"]].itertuples()
    )


ITEMS = {
    "map": _figure(function_map),
    "ring": _figure(gene_ring),
    "heatmap": _figure(eigengene_heatmap),
    "correlation": _figure(eigengene_correlations),
    "comparison": _figure(compasses),
    "terms": Item(sheets=_table("terms"), files={"gmt": _gene_sets}),
    "genes": Item(sheets=_table("genes")),
    "samples": Item(sheets=_table("samples")),
    "tables": Item(sheets=lambda run, view: run.region(view.region).tables(), as_tsv=False),
}
