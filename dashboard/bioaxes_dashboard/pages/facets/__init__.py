"""The facets lens: several decompositions of one network, side by side."""

from collections.abc import Callable
from typing import Any

from dash import Dash, html

from bioaxes.facets.result import Facets
from bioaxes.facets.wording import scope_sentence
from bioaxes_dashboard.components.basics import switch
from bioaxes_dashboard.components.figure import Chooser
from bioaxes_dashboard.components.live import Fragment
from bioaxes_dashboard.pages.facets import (
    comparison,
    forms,
    gene,
    module_panel,
    modules,
    side_by_side,
)
from bioaxes_dashboard.pages.facets.parts import tab_link
from bioaxes_dashboard.state import Place

TITLE = "Facets"
REBUILT_BY = "run", "result", "edits", "tab", "start"
TABS: dict[str, tuple[str, Callable[[Place, Facets], list[Any]]]] = {
    "": ("Side by side", side_by_side.layout),
    "facet": ("One facet", modules.facet_layout),
    "modules": ("Modules", modules.table_layout),
    "gene": ("Gene", gene.layout),
    "comparison": ("Comparison", comparison.layout),
    "convergence": ("Convergence", comparison.convergence_layout),
    "list": ("Neighbourhood", forms.list_layout),
    "new": ("New run", forms.new_layout),
}


def _tab(place: Place) -> str:
    return place.tab if place.tab in TABS else ""


FIGURES: dict[str, Chooser] = (
    side_by_side.FIGURES
    | modules.FIGURES
    | module_panel.FIGURES
    | gene.FIGURES
    | comparison.FIGURES
)
FRAGMENTS: dict[str, Fragment] = modules.FRAGMENTS | module_panel.FRAGMENTS | gene.FRAGMENTS


def layout(place: Place) -> html.Div:
    facets, tab = place.open(Facets), _tab(place)
    titles = {name: title for name, (title, _) in TABS.items()}
    head = [
        html.Div([html.H1(TITLE), html.P(scope_sentence(facets))]),
        switch(titles, tab, {name: tab_link(place, name) for name in TABS}),
    ]
    body = TABS[tab][1](place, facets)
    return html.Div([html.Header(head, className="page-head"), *body], className="facets-page")


def register(app: Dash) -> None:
    gene.register(app)
    forms.register(app)
