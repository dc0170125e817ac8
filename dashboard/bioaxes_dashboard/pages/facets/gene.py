"""A gene's modules in every facet."""

from contextlib import suppress
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Dash, Output, dcc, html

from bioaxes.errors import BioaxesError
from bioaxes.facets.result import Facets
from bioaxes.facets.settings import FacetsView
from bioaxes.facets.views import shown_gene, versatile_genes
from bioaxes.facets.wording import gene_sentence
from bioaxes_dashboard.components.basics import attributes, tip
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.live import Fragment, bound, fragment, spread
from bioaxes_dashboard.pages.facets.parts import module_link, tab_link
from bioaxes_dashboard.pages.facets.side_by_side import card_grid, facet_card, slots
from bioaxes_dashboard.state import Place

FIGURES = slots("gene")


def layout(place: Place, facets: Facets) -> list[Any]:
    search = dmc.TextInput(
        **bound(place, "gene"),
        debounce=True,
        placeholder="Symbol or ID, then Enter",
        size="xs",
        **attributes(aria_label="Gene"),
    )
    examples = [
        html.A(name, href=tab_link(place, "gene", gene=name)) for name in versatile_genes(facets)
    ]
    tools = [html.Span("In most facets:", className="muted"), *examples]
    tools.append(export_button("gene", "facets"))
    bar = [search, fragment("gene-summary", "gene-summary"), html.Div(tools, className="tools")]
    cards = [
        facet_card(
            place,
            facets,
            facet,
            html.Div(id={"gene-modules": facet}, className="gene-modules"),
            "gene",
        )
        for facet in facets.facets.index.tolist()
    ]
    return [
        html.Div(bar, className="gene-bar"),
        card_grid(cards),
        fragment("gene-modules", hidden=True),
    ]


def _summary(place: Place) -> list[Any]:
    facets = place.open(Facets)
    gene = shown_gene(facets, place.view(FacetsView))
    symbol, name = facets.genes[["symbol", "name"]].iloc[facets.find_gene(gene)].tolist()
    where = gene_sentence(facets, gene)
    return [html.B(symbol), html.Span(f" {name + ': ' if name else ''}{where}", role="status")]


def _module_links(place: Place) -> dcc.Store:
    """Return all cards' links at once. A fragment in each card would cost a request each."""
    facets = place.open(Facets)
    links: dict[int, list[html.A]] = {facet: [] for facet in facets.facets.index}
    with suppress(BioaxesError):  # `_summary` shows the error.
        gene = shown_gene(facets, place.view(FacetsView))
        for row in facets.modules_with(gene).to_dict("records"):
            address = module_link(place, row["module"], gene=gene)
            about = tip(f"{row['name']}: {row['proteins']} proteins")
            links[row["facet"]].append(html.A(row["name"], href=address, **about))
    return dcc.Store(id="gene-modules", data=[list(links.values())])


FRAGMENTS: dict[str, Fragment] = {"gene-summary": _summary, "gene-modules": _module_links}


def register(app: Dash) -> None:
    spread(app, "gene-modules", Output({"gene-modules": ALL}, "children"))
