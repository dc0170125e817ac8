"""Starting a run: on a whole network, or on the neighbourhood of a gene list."""

from typing import Any

from dash import Dash, html

from bioaxes.data.taxa import SPECIES
from bioaxes.facets.result import Facets
from bioaxes.facets.running import find_facets
from bioaxes_dashboard.components.basics import card
from bioaxes_dashboard.components.input_report import input_report
from bioaxes_dashboard.components.job_form import JobForm
from bioaxes_dashboard.pages.facets.parts import tab_link
from bioaxes_dashboard.state import Place

AUTOPHAGY = (
    "ULK1 ULK2 ATG13 ATG101 RB1CC1 BECN1 PIK3C3 PIK3R4 ATG14 UVRAG AMBRA1 WIPI1 WIPI2 ATG2A ATG9A "
    "ATG5 ATG7 ATG10 ATG12 ATG16L1 ATG3 ATG4B MAP1LC3A MAP1LC3B GABARAP GABARAPL1 GABARAPL2 SQSTM1"
)
"""The core machinery of human autophagy, as an example of a list."""

_PASTED = {"minRows": 4, "maxRows": 8, "placeholder": "ATG5 ATG7 BECN1 …", "className": "wide"}
_CHANGES: dict[str, dict[str, Any]] = {
    "species": {"data": list(SPECIES), "placeholder": "None: use my files"},
    "branch": {"placeholder": "cellular process"},
    "module_size": {"placeholder": "Automatic"},
    "around": _PASTED,
}
NEW = JobForm(
    name="facets",
    lens="facets",
    function=find_facets,
    title="Facets",
    first=("network", "annotations", "gold", "species", "facets", "branch", "module_size"),
    changes=_CHANGES,
    button="Find facets",
)
AROUND = JobForm(
    name="facets-around",
    lens="facets",
    function=find_facets,
    title="Facets of a gene list",
    first=("gene_list", "around", "steps", "facets"),
    left_out=("species", "gold"),
    one_of=("around", "gene_list"),
    changes=_CHANGES,
    button="Find facets",
)


def new_layout(place: Place, facets: Facets) -> list[Any]:
    about = (
        "Choose a species, or give a network and its annotations; a file replaces that part of "
        "the species. Species other than human and mouse must first be downloaded on the Runs page."
    )
    again = place.start == "run"
    if again:
        about = f"Filled in with the files and settings of “{facets.name}”."
    form = NEW.layout(facets if again else None)
    return [
        html.Div(card("New run", html.P(about, className="muted"), form), className="facet-form")
    ]


def list_layout(place: Place, facets: Facets) -> list[Any]:
    about: list[Any] = [
        f"Decompose only some genes and their interaction partners, with the files and settings of "
        f"“{facets.name}”. Paste the genes, or choose a file. "
    ]
    if facets.report.taxon == SPECIES["human"]:
        about.append(
            html.A("Try the core autophagy genes.", href=tab_link(place, "list", start="autophagy"))
        )
    form = AROUND.layout(facets, **({"around": AUTOPHAGY} if place.start == "autophagy" else {}))
    cards = [card("Facets around a gene list", html.P(about, className="muted"), form)]
    if lists := [file for file in facets.report.files if file.role == "gene_list"]:
        cards.append(card("This run's list", input_report(lists, "facets")))
    return [html.Div(cards, className="facet-form")]


def register(app: Dash) -> None:
    NEW.register(app)
    AROUND.register(app)
