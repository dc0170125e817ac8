"""Every part of every page, with nonsense in each parameter: an answer or a BioaxesError."""

import random
from contextlib import suppress

import pytest
from dash.exceptions import PreventUpdate

import bioaxes
from bioaxes.errors import BioaxesError
from bioaxes.export.items import items_of
from bioaxes.export.saving import Export
from bioaxes.facets.running import find_facets
from bioaxes.figures.style import Style
from bioaxes.lenses import LENSES, view_model
from bioaxes_dashboard.api.slots import chart_in
from bioaxes_dashboard.pages import PAGES
from bioaxes_dashboard.state import EXAMPLES, Place

ODD = (
    "-1",
    "0",
    "9" * 30,
    "1e9",
    "nan",
    "²",
    "<b>$x$",
    "../..",
    "\0",
    "(",
    "a,b,c",
    " ",
    "TP53",
    "x" * 5000,
)


def odd_queries(lens, count):
    rng, names = random.Random(0), list(view_model(lens).model_fields)
    for name in names:
        for value in rng.sample(ODD, count):
            yield {name: value}


@pytest.mark.parametrize("path", [path for path in PAGES if hasattr(PAGES[path], "FRAGMENTS")])
def test_pages(path):
    page, answers = PAGES[path], 0
    parts = [page.layout, *page.FRAGMENTS.values(), *getattr(page, "FIGURES", {}).values()]
    usual = {"page": path, "gene": "TP53", "term": "GO:0008380"} if path in ("gene", "term") else {}
    for query in odd_queries(Place(page=path).lens, 1 if usual else 2):
        for part in parts:
            with suppress(BioaxesError, PreventUpdate):
                part(Place(**{"page": path} | usual | query))
                answers += 1
    assert answers


def test_a_figure_that_a_run_lacks_is_a_message_or_nothing(toy):
    """A request can name any slot of any run."""
    bare = bioaxes.run(**toy).record.id
    files = {role: toy[role] for role in ("network", "annotations", "ontology", "genes")}
    for page, run, slots in (
        ("evaluation", bare, "recovery comparison degrees refits sweep"),
        ("evaluation", bioaxes.run(**toy, method="onmtf").record.id, "stability"),
        ("evolution", "human-reactome", "conservation"),
        ("evolution", bare, "ages"),
        ("interactions", "human-reactome", "pair"),
        ("facets", find_facets(**files, facets=2, starts=1).record.id, "facet-6 gene-6 gold"),
    ):
        place = Place(page=page, run=run, result=run)
        for slot in slots.split():
            chart = chart_in(slot, place, Style())
            assert chart is None or (chart.layout["annotations"] and not chart.traces), slot


@pytest.mark.parametrize("lens", LENSES)
def test_figures(lens):
    result, rng, drawn = Place(page=lens, result=EXAMPLES[lens]).shown, random.Random(0), 0
    figures = [name for name, item in items_of(lens).items() if item.figure]
    for query in odd_queries(lens, 4):
        with suppress(BioaxesError):
            drawn += bool(Export(result, rng.choice(figures), query).chart(Style()).spec)
    assert drawn
