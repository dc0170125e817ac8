"""Checking the new-run form as it changes, and starting its jobs."""

from dataclasses import dataclass, field
from typing import Any

from dash import ALL, Dash, Input, Output, State, ctx, html, set_props

from bioaxes.axes import drafts, tasks
from bioaxes.axes.drafts import Start
from bioaxes.axes.running import Request
from bioaxes.data.inputs import manifest_path
from bioaxes.errors import BioaxesError, SettingError
from bioaxes.record import InputRecord
from bioaxes.store.tasks import start_download
from bioaxes.wording import capitalised, plural
from bioaxes_dashboard.components.basics import stat
from bioaxes_dashboard.components.input_report import input_report
from bioaxes_dashboard.components.live import spread
from bioaxes_dashboard.pages.run_form import FIELDS, FIRST_FIELDS, FIRST_FILES
from bioaxes_dashboard.state import Place
from bioaxes_dashboard.wording import ROLES, duration, for_form


@dataclass
class Outlook:
    """What the page says about the form's content."""

    head: Any = None
    report: Any = None
    error: BioaxesError | None = None
    check: str | None = None
    """The job that is reading the inputs, or that failed to."""
    is_reading: bool = False
    is_ready: bool = False
    files: dict[str, str] = field(default_factory=dict)


def _group(inputs: Any, key: str) -> dict[str, Any]:
    """Return the values of the form's 'field' or 'upload' inputs by name, in the page's order."""
    items = (item for group in inputs if isinstance(group, list) for item in group)
    return {item["id"][key]: item.get("value") for item in items if key in item["id"]}


def _form_values(inputs: Any, key: str) -> dict[str, Any]:
    return {name: value for name, value in _group(inputs, key).items() if value not in (None, "")}


def _request(start: Start, inputs: Any) -> Request:
    uploads = {role: InputRecord(**file) for role, file in _form_values(inputs, "upload").items()}
    return start.request(uploads, _form_values(inputs, "field"))


def _look_ahead(start: Start, inputs: Any, check: str | None) -> Outlook:
    uploaded = {role: file["file"] for role, file in _form_values(inputs, "upload").items()}
    outlook = Outlook(files={role: file.name for role, file in start.inputs.items()} | uploaded)
    if any("sha256" not in file for file in _form_values(inputs, "upload").values()):
        outlook.head = html.P("Waiting for the upload…", className="busy")
        return outlook
    if missing := [role for role in FIRST_FILES if role not in outlook.files]:
        outlook.head = html.P(
            f"{capitalised(start.species)} is not on this computer yet."
            if start.species
            else f"Choose the {' and the '.join(missing)}. They are checked before anything starts."
        )
        return outlook
    try:
        request = _request(start, inputs)
        outlook.files = {role: file.name for role, file in request.inputs.items()}
        if preview := drafts.preview(request):
            outlook.report, outlook.error = (
                input_report(preview.report.files, unfolded=True),
                preview.error,
            )
            outlook.head, outlook.is_ready = _figures(preview), preview.error is None
            return outlook
        job = tasks.check_inputs(request, replacing=check)
        outlook.check, state = job.id, job.state()
        if state.status == "failed":
            raise SettingError(state.error, field=state.field)
        outlook.head, outlook.is_reading = html.P("Reading the inputs…", className="busy"), True
    except BioaxesError as error:
        outlook.error = error
    return outlook


def _figures(preview: drafts.Preview) -> html.Div:
    report = preview.report
    reuse = "; the embedding is reused" if preview.reuses_embedding else ""
    figures = [
        stat(f"{report.genes:,}", "genes", f"{plural(report.annotated_genes, 'gene')} annotated."),
        stat(f"{report.edges:,}", "edges", "In the network's largest connected part."),
        stat(f"{report.terms:,}", "terms", "With enough genes in the network to be tested."),
        stat(preview.dimensions, "axes", "The embedding's dimensions."),
    ]
    estimate = f"Takes {duration(preview.seconds)} and {preview.memory / 1e9:.1f} GB{reuse}."
    return html.Div([html.Div(figures, className="stats"), html.P(estimate, className="muted")])


def register(app: Dash) -> None:
    spread(
        app,
        "form-marks",
        Output({"field": ALL}, "error"),
        Output({"file-error": ALL}, "children"),
        Output({"file": ALL}, "children"),
        Output({"forget": ALL}, "hidden"),
    )

    # One question at a time: on a busy server, a steady beat would overtake every answer.
    app.clientside_callback(
        "(_, isReading, asked) => (isReading ? asked + 1 : dash_clientside.no_update)",
        Output("check-again", "max_intervals"),
        Input("form-marks", "data"),
        State("is-reading", "data"),
        State("check-again", "n_intervals"),
    )

    @app.callback(
        Output("outlook", "children"),
        Output("outlook-report", "children"),
        Output("start-run", "disabled"),
        Output("download-offer", "hidden"),
        Output("check", "data"),
        Output("is-reading", "data"),
        Output("form-marks", "data"),
        Input("check-again", "n_intervals"),
        Input("library", "data"),
        Input({"field": ALL}, "value"),
        Input({"upload": ALL}, "data"),
        State("check", "data"),
        State("place", "data"),
    )
    def check(*values: Any) -> tuple[Any, ...]:
        *_, job, view = values
        try:
            start = Start.named(Place(**view).start)
            outlook = _look_ahead(start, ctx.inputs_list, job)
        except BioaxesError as error:
            start, outlook = Start({}, {}), Outlook(error=error)
        at, message = (
            (outlook.error.field, for_form(str(outlook.error))) if outlook.error else (None, "")
        )
        if at in {*FIELDS, *ROLES} - {*FIRST_FIELDS, *FIRST_FILES}:
            set_props("more-settings", {"open": True})
        fields, uploads = _group(ctx.inputs_list, "field"), _group(ctx.inputs_list, "upload")
        if start.species and "network" not in start.inputs:
            set_props("download-offer", {"open": True})
        return (
            html.P(message, className="error") if outlook.error else outlook.head,
            outlook.report,
            not outlook.is_ready,
            not start.species,
            outlook.check,
            outlook.is_reading,
            [
                [message if name == at else None for name in fields],
                [message if role == at else None for role in uploads],
                [outlook.files.get(role, "None chosen") for role in uploads],
                [file is None for file in uploads.values()],
            ],
        )

    @app.callback(
        Input("start-run", "n_clicks"),
        Input("start-download", "n_clicks"),
        State("place", "data"),
        State("run-name", "value"),
        State("biogrid", "value"),
        State("with-panel", "checked"),
        State({"field": ALL}, "value"),
        State({"upload": ALL}, "data"),
        prevent_initial_call=True,
    )
    def submit(
        run: int, download: int, view: Any, name: str, biogrid: str, panel: bool, *_: Any
    ) -> None:
        try:
            start = Start.named(Place(**view).start)
            if ctx.triggered_id == "start-run" and run:
                tasks.start_run(_request(start, ctx.states_list), name)
            elif download and start.species:
                start_download(
                    start.species,
                    biogrid=biogrid,
                    skip="" if panel else "panel",
                    update=manifest_path(start.species).exists(),
                )
        except BioaxesError as error:
            set_props("outlook", {"children": html.P(for_form(str(error)), className="error")})

    app.clientside_callback(
        "start => { bioaxes.startFrom(start); }", Input("start", "value"), prevent_initial_call=True
    )
