"""A gene's modules in every facet."""

from collections import defaultdict
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Dash, Input, Output, ctx, html
from dash.exceptions import PreventUpdate

from bioaxes.errors import BioaxesError
from bioaxes.facets.result import Facets
from bioaxes.facets.settings import FacetsView
from bioaxes.facets.views import shown_gene, versatile_genes
from bioaxes.wording import plural
from bioaxes_dashboard.components.basics import attributes, tip
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.live import Region, bound, region
from bioaxes_dashboard.pages.facets.panels import card_grid, facet_card, slots
from bioaxes_dashboard.pages.facets.parts import module_link, tab_link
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
    bar = [search, region("gene-summary", "gene-summary"), html.Div(tools, className="tools")]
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
    return [html.Div(bar, className="gene-bar"), card_grid(cards)]


def _summary(place: Place) -> list[Any]:
    facets = place.open(Facets)
    gene = shown_gene(facets, place.view(FacetsView))
    symbol, name = facets.genes[["symbol", "name"]].iloc[facets.find_gene(gene)].tolist()
    modules = facets.modules_with(gene)
    where = f"{plural(len(modules), 'module')} in {plural(modules['facet'].nunique(), 'facet')}"
    if modules.empty:
        where = "in no module: none of its terms joins it to a chosen group"
    return [html.B(symbol), html.Span(f" {name + ': ' if name else ''}{where}", role="status")]


REGIONS: dict[str, Region] = {"gene-summary": _summary}


def _module_links(place: Place, facets: Facets) -> dict[int, list[html.A]]:
    gene, links = shown_gene(facets, place.view(FacetsView)), defaultdict(list)
    for row in facets.modules_with(gene).to_dict("records"):
        address = module_link(place, row["module"], gene=gene)
        about = tip(f"{row['name']}: {row['proteins']} proteins")
        links[row["facet"]].append(html.A(row["name"], href=address, **about))
    return links


def register(app: Dash) -> None:
    # One request fills all cards, where regions would take one each.
    @app.callback(Output({"gene-modules": ALL}, "children"), Input("place", "data"))
    def list_modules(view: Any) -> list[list[html.A]]:
        place = Place(**view)
        if (place.page, place.tab) != ("facets", "gene"):
            raise PreventUpdate
        try:
            links = _module_links(place, place.open(Facets))
        except BioaxesError:
            links = {}  # The summary says why.
        return [links.get(card["id"]["gene-modules"], []) for card in ctx.outputs_list]
