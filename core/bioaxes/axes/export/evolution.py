"""The figures and tables about the axes in other species."""

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.conservation import Conservation
from bioaxes.axes.figures.axis_species import member_species, term_taxa
from bioaxes.axes.figures.conservation import histogram, species_matrix
from bioaxes.axes.settings import AxesView
from bioaxes.export.items import Item, Sheets
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style


def _taxa(atlas: Atlas, view: AxesView, style: Style) -> Chart:
    draw = term_taxa if Conservation.of(atlas, view.by).by_terms else member_species
    return draw(atlas, view.needed_axis, style)


def _histogram(*, by_terms: bool) -> Item:
    def draw(atlas: Atlas, view: AxesView, style: Style) -> Chart:
        way = Conservation(atlas, by_terms)
        chosen = (view.age, view.degree) if way == Conservation.of(atlas, view.by) else ("", None)
        return histogram(way, style, chance=view.show == "all", chosen=chosen)

    return Item(draw)


def _matrix(atlas: Atlas, view: AxesView, style: Style) -> Chart:
    return species_matrix(Conservation.of(atlas, view.by), style, chance=view.show == "all")


def _conserved(atlas: Atlas, view: AxesView) -> Sheets:
    way = Conservation.of(atlas, view.by)
    axes = way.axes(chance=view.show == "all", group=view.age, degree=view.degree)
    return {"axes": atlas.tables()["axes"].loc[axes.index]}


ITEMS = {
    "taxa": Item(_taxa),
    "ages": _histogram(by_terms=False),
    "conservation": _histogram(by_terms=True),
    "matrix": Item(_matrix),
    "conserved": Item(sheets=_conserved),
}
