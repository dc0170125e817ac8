"""An experiment on the atlas: its axes, gene sets, candidate genes and entries."""

from typing import Any

from dash import html

from bioaxes.axes.settings import AxesView
from bioaxes.errors import BioaxesError
from bioaxes.store.analyses import QUESTION
from bioaxes_dashboard.components.basics import notice
from bioaxes_dashboard.components.figure import Chooser, figure_slot
from bioaxes_dashboard.components.live import Fragment, fragment
from bioaxes_dashboard.pages.axes.gene_list import form, panels, reading, tables
from bioaxes_dashboard.pages.axes.gene_list.form import register as register
from bioaxes_dashboard.pages.axes.gene_list.shown import Shown
from bioaxes_dashboard.state import Place
from bioaxes_dashboard.wording import for_form

TITLE = "Gene list"
KEPT_ACROSS_RUNS = QUESTION
REBUILT_BY = "run", "edits", *QUESTION
FIGURES: dict[str, Chooser] = {"hits": panels.overview_figure, "finding": panels.finding_figure}
FRAGMENTS: dict[str, Fragment] = {
    "hit-table": tables.table,
    "overview-head": panels.overview_head,
    "finding-head": panels.finding_head,
}


def layout(place: Place) -> Any:
    if "genes" not in place.query:
        text = (
            "Paste or upload a list, a ranking, or a whole table of DESeq2, edgeR, limma, Seurat, "
            "scanpy, MAGeCK, MaxQuant or SAINT."
        )
        return _without_findings(place, notice("What did your experiment touch?", text))
    try:
        shown = Shown(place)
    except BioaxesError as error:
        changes = dict.fromkeys(place.query.keys() & AxesView.model_fields.keys() - {"genes"})
        again = html.A("Read it the usual way", href=place.link(**changes), className="button")
        problem = html.P(for_form(str(error), place.page), className="error", role="alert")
        title = html.H2("This cannot be tested")
        return _without_findings(
            place, html.Div([title, problem, html.Div([again] * bool(changes))], className="notice")
        )
    overview = [fragment("overview-head", "card-head"), figure_slot("hits")]
    parts = [
        form.form(place, *reading.account(shown)),
        reading.summary(shown),
        fragment("hit-table", "card hit-table"),
        html.Section(
            [fragment("finding-head", "finding-head"), figure_slot("finding")],
            className="card finding",
        ),
        html.Section(overview, className="card hit-overview"),
    ]
    return html.Div(parts, className="list-page")


def _without_findings(place: Place, message: Any) -> html.Div:
    card = html.Section(message, className="card list-notice")
    return html.Div([form.form(place), card], className="list-page")
