"""Whether the axes beat chance, Leiden and gene clusters; their stability; and their number."""

from typing import Any

from dash import Dash, Input, Output, State, html, set_props

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.evaluation.verdicts import NO, PARTLY, UNKNOWN, YES, Verdict, verdicts
from bioaxes.axes.evaluation_result import (
    BETTER,
    BETTER_P,
    NO_BETTER,
    VERSION,
    Contrast,
    Evaluation,
    Measure,
)
from bioaxes.axes.settings import METHODS
from bioaxes.errors import BioaxesError
from bioaxes.sweep.results import points_for
from bioaxes.sweep.settings import SweepSettings
from bioaxes.sweep.tasks import start_sweep
from bioaxes.wording import capitalised
from bioaxes_dashboard.components.basics import attributes, card, notice, tip
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.fields import field_input
from bioaxes_dashboard.components.figure import figure_slot
from bioaxes_dashboard.components.live import kept
from bioaxes_dashboard.glossary import MEASURES
from bioaxes_dashboard.pages.axes import complexes, stability
from bioaxes_dashboard.state import Place
from bioaxes_dashboard.wording import for_form

TITLE = "Evaluation"
REBUILT_BY = "run", "edits", "runs_changed"
MARKS = {YES: ("✓", "For"), PARTLY: ("±", "Mixed"), NO: ("✕", "Against"), UNKNOWN: ("?", "Unknown")}
LOCAL_SIZES = 25, 50, 100, 250, 500, 1000
TIPS = {
    "Value": "A mean over the axes, each of which counts once.",
    "Reference": "The same for what the measure is compared with, as named under it.",
    "p": "For the value being better than its reference: a one-sided paired t-test over the axes.",
    "Verdict": (
        "Real genes are better if they beat shuffled ones both in the value and in its lead on "
        f"the reference, by one-sided Welch tests over the axes at p ≤ {BETTER_P}."
    ),
}


def layout(place: Place) -> Any:
    atlas, result = place.atlas, place.atlas.evaluation
    is_current = result is not None and result.version == VERSION
    introduction = (
        "Whether the axes can be trusted. As a control, each measure is repeated with the genes "
        f"shuffled{' among genes that have about as many partners' * is_current}."
    )
    again = "Evaluate again" if result else "Evaluate this run"
    look = "button small" if is_current else "button primary"
    head = [
        html.Div([html.H1("Evaluation"), html.P(introduction)]),
        html.Button(again, id="evaluate", className=look),
    ]
    return html.Div(
        [
            html.Header(head, className="page-head"),
            html.P(id="evaluation-error", className="error", role="alert"),
            _verdicts(atlas, result) if result else _not_yet(),
            *complexes.layout(place),
            *(_results(result) if result else []),
            *stability.layout(place),
            card(
                "How many axes?",
                figure_slot("sweep"),
                _sweep_form(place),
                tools=export_button("sweep"),
                className="sweep" if len(points_for(atlas)) else "sweep empty",
            ),
        ],
        className="page evaluation-page",
    )


def _not_yet() -> Any:
    text = "It takes about as long as the run did, and appears here when it is done."
    return html.Div(notice("Not evaluated yet", text), className="card")


def _verdicts(atlas: Atlas, result: Evaluation) -> Any:
    rows = html.Ul([_verdict(found) for found in verdicts(atlas, result)], className="verdicts")
    return card("In short", rows, tools=export_button("verdicts"))


def _verdict(found: Verdict) -> html.Li:
    (sign, meaning), longest = MARKS[found.favourable], max(found.bars.values(), default=0) or 1
    bars = [
        html.Div(
            [
                html.Span(name),
                html.I(style={"--share": max(value, 0) / longest}),
                html.B(found.spec.format(value)),
            ]
        )
        for name, value in found.bars.items()
    ]
    mark = html.Span(sign, className="mark", role="img", **attributes(aria_label=meaning))
    words = html.Div([html.H3(found.headline), html.P(found.evidence, className="muted")])
    return html.Li([mark, words, html.Div(bars, className="gauge")], className=found.favourable)


def _results(result: Evaluation) -> list[Any]:
    figures = {"comparison": "Axes against gene clusters"}
    if result.degrees:
        figures["degrees"] = "Terms by conservation degree"
    cards = [
        card(title, figure_slot(name), tools=export_button(name)) for name, title in figures.items()
    ]
    groups = {"Real genes": 3, "Shuffled genes": 2, "Real against shuffled": 2}
    titles = "Value", "Reference", "p", "Value", "Reference", "Verdict"
    head = [
        [html.Th("Measure", rowSpan=2), *(html.Th(t, colSpan=n) for t, n in groups.items())],
        [*(html.Th(html.Span(title, **tip(TIPS[title]))) for title in titles), html.Th("p")],
    ]
    table = html.Table(
        [html.Thead([*map(html.Tr, head)]), html.Tbody([*map(_row, result.measures)])],
        className="measures",
    )
    note = (
        "Nested terms share their genes, so they land on one axis even after a shuffle. The axes "
        "were fitted to the network, so their density is no independent evidence."
    )
    if result.version < VERSION:
        note = (
            "This evaluation is from an earlier release. Its marks compare the means alone, and "
            "below the first row those on terms are means over pairs. Evaluate again for tests."
        )
    return [
        card("Measures", table, html.Small(note), tools=export_button("evaluation")),
        html.Div(cards, className="evaluation-figures"),
    ]


def _row(row: Measure) -> html.Tr:
    name = html.Span(row.name, **tip(MEASURES.get(row.name.partition(",")[0], "")))
    better = f"{'Higher' if row.higher_is_better else 'Lower'} is better. Reference: {row.against}"
    look = {BETTER: "supported", NO_BETTER: "chance-level"}.get(row.verdict, "no-terms")
    return html.Tr(
        [
            html.Td([name, html.Small(better)]),
            *_cells(row.real),
            html.Td(_p(row.real.p if row.real else None), className="muted"),
            *_cells(row.shuffled),
            html.Td(html.Span(capitalised(row.verdict), className=f"badge {look}")),
            html.Td(_p(row.p), className="muted"),
        ]
    )


def _cells(contrast: Contrast | None) -> list[html.Td]:
    if contrast is None:
        return [html.Td("–", className="muted") for _ in range(2)]
    return [html.Td(html.B(f"{contrast.value:#.3g}")), html.Td(f"{contrast.reference:#.3g}")]


def _p(p: float | None) -> str:
    if p is None:
        return "–"
    return "< 1e-99" if p < 1e-99 else f"{p:.0e}" if p < 0.001 else f"{p:#.2g}"


def _sweep_form(place: Place) -> html.Div:
    """Offer the run's own method. Local's sizes go up to the number of axes that it chose."""
    fields, method, axes = (
        SweepSettings.model_fields,
        place.atlas.settings.method,
        len(place.atlas.axes),
    )
    values = {name: fields[name].default for name in ("methods", "dimensions")}
    if method in METHODS:
        values["methods"] = method
    if method == "local":
        sizes = {size for size in LOCAL_SIZES if size < axes} | {max(axes, 2)}
        values["dimensions"] = ",".join(map(str, sorted(sizes)))
    inputs = [
        field_input(f"sweep-{name}", fields[name], value, **kept(place))
        for name, value in values.items()
    ]
    return html.Div(
        [*inputs, html.Button("Sweep", id="start-sweep", className="button")],
        className="sweep-form",
    )


def register(app: Dash) -> None:
    complexes.register(app)
    stability.register(app)

    @app.callback(
        Output("evaluation-error", "children"),
        Input("evaluate", "n_clicks"),
        State("place", "data"),
        prevent_initial_call=True,
    )
    def evaluate(clicks: int, view: Any) -> str | None:
        atlas = Place(**view).atlas
        return complexes.start(atlas, complexes.file_in_use(atlas)) if clicks else None

    @app.callback(
        Input("start-sweep", "n_clicks"),
        State("sweep-methods", "value"),
        State("sweep-dimensions", "value"),
        State("place", "data"),
        prevent_initial_call=True,
    )
    def sweep(clicks: int, methods: str, dimensions: str, view: Any) -> None:
        errors = {}
        try:
            if clicks:
                start_sweep(Place(**view).atlas, methods=methods, dimensions=dimensions)
        except BioaxesError as error:
            at = "methods" if error.field == "methods" else "dimensions"
            errors[at] = for_form(str(error), "evaluation")
        for name in "methods", "dimensions":
            set_props(f"sweep-{name}", {"error": errors.get(name)})
