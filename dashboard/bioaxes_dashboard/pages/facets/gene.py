"""A gene's modules in every facet."""

from typing import Any

import dash_mantine_components as dmc
from dash import html

from bioaxes.errors import SettingError
from bioaxes.facets.result import Facets
from bioaxes.facets.settings import MOST_FACETS, FacetsView
from bioaxes.facets.views import shown_gene, versatile_genes
from bioaxes.figures.text import plural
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
        facet_card(place, facets, facet, region(f"gene-modules-{facet}", "gene-modules"), "gene")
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


def _modules_in(facet: int) -> Region:
    def fill(place: Place) -> list[Any]:
        facets = place.open(Facets)
        try:
            gene = shown_gene(facets, place.view(FacetsView))
            modules = facets.modules_with(gene)
        except SettingError:
            return []  # The summary says why.
        return [
            html.A(
                name, href=module_link(place, module, gene=gene), **tip(f"{name}: {size} proteins")
            )
            for module, name, size in modules[modules["facet"] == facet][
                ["module", "name", "proteins"]
            ].to_numpy()
        ]

    return fill


REGIONS: dict[str, Region] = {"gene-summary": _summary} | {
    f"gene-modules-{facet}": _modules_in(facet) for facet in range(1, MOST_FACETS + 1)
}
