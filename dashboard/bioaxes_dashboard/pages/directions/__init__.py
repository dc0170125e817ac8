"""Directions: which functions point where in an embedding of expression data."""

from typing import Any

from dash import Dash, html

from bioaxes.directions.result import Directions
from bioaxes_dashboard.components.basics import attributes, tip
from bioaxes_dashboard.components.edit_dialog import edit_button
from bioaxes_dashboard.components.figure import Chooser, figure_slot
from bioaxes_dashboard.components.live import Fragment, fragment
from bioaxes_dashboard.pages.directions import controls, detail, lasso, setup, tables
from bioaxes_dashboard.pages.directions.shown import SLOT, Shown, choose_figure, is_ready
from bioaxes_dashboard.state import Place

TITLE = "Directions"
REBUILT_BY = "run", "result", "edits", "tab", "start"
FIGURES: dict[str, Chooser] = {SLOT: choose_figure}
FRAGMENTS: dict[str, Fragment] = {
    "directions-controls": controls.controls,
    "directions-facts": lambda place: detail.facts(Shown.at(place)),
    "directions-detail": lambda place: detail.detail(Shown.at(place)),
    "directions-actions": lambda place: _actions(place),
}


def layout(place: Place) -> Any:
    if place.tab == "new":
        return setup.form_page(place)
    run = place.open(Directions)
    if place.tab == "inputs":
        return setup.inputs_page(place, run)
    title = html.H1(run.name, **tip(": ".join(filter(None, [run.name, run.notes.run.text]))))
    head = [title, fragment("directions-facts"), fragment("directions-actions", "tools")]
    figure = [fragment("directions-controls"), figure_slot(SLOT, doubleClick=False), *lasso.parts()]
    side = [
        html.Section(
            fragment("directions-detail"), className="card detail", **attributes(aria_live="polite")
        ),
        tables.card(),
    ]
    return html.Div(
        [
            html.Header(head, className="directions-head"),
            html.Section(figure, className="card directions-figure"),
            html.Div(side, className="directions-side"),
        ],
        className="directions-page",
    )


def is_slow(place: Place) -> bool:
    return not place.tab and not is_ready(place)


def _actions(place: Place) -> list[Any]:
    return [
        edit_button("Name and note", place.shown_run),
        html.A("Inputs", href=place.link(tab="inputs"), className="button small"),
        html.A("New analysis", href=place.link(tab="new"), className="button small primary"),
    ]


def register(app: Dash) -> None:
    setup.FORM.register(app)
    tables.register(app)
    lasso.register(app)
