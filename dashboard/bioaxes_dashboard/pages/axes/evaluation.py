"""How well the axes capture biology: over sizes, against gene clusters, and against chance."""

from typing import Any

from dash import Dash, Input, State, ctx, html, set_props

from bioaxes.axes import tasks
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.evaluation_result import Contrast, Evaluation
from bioaxes.errors import BioaxesError
from bioaxes.sweep.results import points_for
from bioaxes.sweep.settings import SweepSettings
from bioaxes.sweep.tasks import start_sweep
from bioaxes_dashboard.components.basics import card, notice, tip
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.fields import field_input
from bioaxes_dashboard.components.figure import figure_slot
from bioaxes_dashboard.components.live import kept
from bioaxes_dashboard.glossary import MEASURES
from bioaxes_dashboard.pages.axes import stability
from bioaxes_dashboard.state import Place
from bioaxes_dashboard.wording import for_form

TITLE = "Evaluation"
REBUILT_BY = "run", "edits", "runs_changed"


def layout(place: Place) -> Any:
    atlas = place.atlas
    introduction = (
        "Each measure is repeated with the genes shuffled. Nested terms share their genes, so "
        "shuffled axes look coherent too: only what a shuffle cannot match speaks for the axes."
    )
    again = "Evaluate again" if atlas.evaluation else "Evaluate this run"
    look = "button small" if atlas.evaluation else "button primary"
    head = [
        html.Div([html.H1("Evaluation"), html.P(introduction)]),
        html.Button(again, id="evaluate", className=look),
    ]
    return html.Div(
        [
            html.Header(head, className="page-head"),
            html.P(id="evaluation-error", className="error"),
            *(_results(atlas, atlas.evaluation) if atlas.evaluation else [_not_yet()]),
            *stability.layout(place),
            card(
                "How many axes?",
                figure_slot("sweep"),
                _sweep_form(place),
                tools=export_button("sweep"),
                className="sweep" if len(points_for(atlas)) else "sweep empty",
            ),
        ],
        className="page",
    )


def _not_yet() -> Any:
    text = "It takes about as long as the association test, and appears here when it is done."
    return html.Div(notice("Not evaluated yet", text), className="card")


def _results(atlas: Atlas, result: Evaluation) -> list[Any]:
    figures = {"comparison": "Axes against gene clusters"}
    if result.degrees:
        figures["degrees"] = "Terms by conservation degree"
    cards = [
        card(title, figure_slot(name), tools=export_button(name)) for name, title in figures.items()
    ]
    explained = "One-sided Mann–Whitney. Pairs of terms are not independent, so it is optimistic."
    pooled = "Measures on terms are means over pairs, so axes with many terms weigh most."
    titles: list[Any] = ["Measure", "Compared with"]
    for genes in "Real genes", "Shuffled":
        titles += [genes, "Reference", html.Span("p", **tip(explained))]
    rows = [
        html.Tr(
            [
                html.Td(html.Span(row.name, **tip(MEASURES.get(row.name.partition(",")[0], "")))),
                html.Td(row.against, className="muted"),
                *_cells(row.real),
                *_cells(row.shuffled),
            ]
        )
        for row in result.measures
    ]
    table = html.Table(
        [html.Thead(html.Tr([*map(html.Th, titles)])), html.Tbody(rows)], className="measures"
    )
    return [
        html.Div(cards, className="evaluation-figures"),
        card("Measures", table, html.Small(pooled), tools=export_button("evaluation")),
    ]


def _cells(contrast: Contrast | None) -> list[html.Td]:
    if contrast is None:
        return [html.Td("too few pairs", colSpan=3, className="muted")]
    p = (
        "< 1e-300"
        if contrast.p < 1e-300
        else f"{contrast.p:.{0 if contrast.p < 0.01 else 2}{'e' if contrast.p < 0.01 else 'f'}}"
    )
    return [
        html.Td(html.B(f"{contrast.value:#.3g}")),
        html.Td(f"{contrast.reference:#.3g}"),
        html.Td(p, className="muted"),
    ]


def _sweep_form(place: Place) -> html.Div:
    fields = [
        field_input(
            f"sweep-{name}",
            SweepSettings.model_fields[name],
            SweepSettings.model_fields[name].default,
            **kept(place),
        )
        for name in ("methods", "dimensions")
    ]
    return html.Div(
        [*fields, html.Button("Sweep", id="start-sweep", className="button")],
        className="sweep-form",
    )


def register(app: Dash) -> None:
    stability.register(app)

    @app.callback(
        Input("evaluate", "n_clicks"),
        Input("start-sweep", "n_clicks"),
        State("sweep-methods", "value"),
        State("sweep-dimensions", "value"),
        State("place", "data"),
        prevent_initial_call=True,
    )
    def submit(evaluations: int, sweeps: int, methods: str, dimensions: str, view: Any) -> None:
        is_sweep, message = ctx.triggered_id == "start-sweep", None
        try:
            atlas = Place(**view).atlas
            if is_sweep and sweeps:
                start_sweep(atlas, methods=methods, dimensions=dimensions)
            elif evaluations:
                tasks.start_evaluation(atlas)
        except BioaxesError as error:
            message = for_form(str(error), "evaluation")
            if error.field in ("methods", "dimensions"):
                set_props(f"sweep-{error.field}", {"error": message})
                return
        set_props("evaluation-error", {"children": message})
        for name in "methods", "dimensions":
            set_props(f"sweep-{name}", {"error": None})
