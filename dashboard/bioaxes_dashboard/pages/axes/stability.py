"""The Evaluation page's part on stability."""

from typing import Any

from dash import Dash, Input, Output, State, html

from bioaxes.axes import tasks
from bioaxes.axes.cost import seconds_needed
from bioaxes.axes.settings import LARGER_LOSSES, StabilitySettings
from bioaxes.axes.stability import CANNOT_REFIT
from bioaxes.errors import BioaxesError
from bioaxes.progress import ASSOCIATION, EMBEDDING, WALKS
from bioaxes_dashboard.components.basics import card
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.fields import field_input
from bioaxes_dashboard.components.figure import figure_slot
from bioaxes_dashboard.components.live import kept
from bioaxes_dashboard.state import Place
from bioaxes_dashboard.wording import duration, for_form

FIELDS = StabilitySettings.model_fields
TITLES = "Stability has not been measured", "Follow genes and terms too", "Measure stability again"
"""Of the form, by how many of the two figures the run has."""


def layout(place: Place) -> list[Any]:
    atlas = place.atlas
    if atlas.settings.method == "outside":
        return [card("Stability", html.P(CANNOT_REFIT, className="muted"))]
    seeded, figures = atlas.settings.method != "local", {}
    if atlas.axes["stability"].notna().any():
        figures["stability"] = "Stability of the axes"
    if atlas.stability:
        figures["refits"] = "Terms in refits"
    cards = [
        card(text, figure_slot(name), tools=export_button(name)) for name, text in figures.items()
    ]
    seconds = seconds_needed(atlas.dataset.report, atlas.settings)
    one_fit = sum(seconds.get(stage, 0) for stage in (WALKS, EMBEDDING, ASSOCIATION))
    about = (
        f"Fit the network again without some of its edges, {'and from other starts, ' * seeded}"
        f"to see which genes and terms stay on their axes. Each fit takes {duration(one_fit)}, "
        f"and {len(LARGER_LOSSES)} more remove up to half of the edges."
    )
    fields = [
        html.Div(
            field_input(f"stability-{name}", field, field.default, **kept(place)),
            hidden=name == "starts" and not seeded,
        )
        for name, field in FIELDS.items()
    ]
    start = html.Button("Measure", id="start-stability", className="button")
    form = card(
        TITLES[len(cards)],
        html.P(about, className="muted"),
        html.Div([*fields, start], className="sweep-form"),
        html.P(id="stability-error", className="error"),
    )
    if len(cards) == 1:
        return [html.Div([*cards, form], className="evaluation-figures")]
    return [html.Div(cards, className="evaluation-figures stability"), form] if cards else [form]


def register(app: Dash) -> None:
    @app.callback(
        Output("stability-error", "children"),
        Input("start-stability", "n_clicks"),
        State("place", "data"),
        *(State(f"stability-{name}", "value") for name in FIELDS),
        prevent_initial_call=True,
    )
    def submit(clicks: int, view: Any, *values: Any) -> str | None:
        options = {name: value for name, value in zip(FIELDS, values, strict=True) if value != ""}
        try:
            tasks.start_stability(Place(**view).atlas, **options)
        except BioaxesError as error:
            return for_form(str(error), "evaluation")
        return None
