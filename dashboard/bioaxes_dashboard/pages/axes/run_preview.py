"""“Before you start”: what the new atlas's form would compute, and the offer of a download."""

from dataclasses import dataclass, field
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Dash, Input, Output, State, dcc, html, set_props

from bioaxes.axes import drafts, tasks
from bioaxes.axes.drafts import Start
from bioaxes.axes.running import Request
from bioaxes.data.inputs import manifest_path
from bioaxes.data.taxa import describe
from bioaxes.errors import BioaxesError, SettingError
from bioaxes.store.tasks import start_download
from bioaxes.wording import capitalised, plural
from bioaxes_dashboard.components.basics import stat
from bioaxes_dashboard.components.form import NO_FILE, Entries
from bioaxes_dashboard.components.input_report import input_report
from bioaxes_dashboard.components.live import spread
from bioaxes_dashboard.pages.axes.run_form import FORM, NEEDED_FILES, request_of
from bioaxes_dashboard.wording import duration, for_form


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
    species: str | None = None
    files: dict[str, str] = field(default_factory=dict)
    """The names of the files that the run would use."""


def layout() -> list[Any]:
    head = html.Div([html.Div(id="outlook-figures"), FORM.error_line()], id="outlook")
    panel = "Also the panel of 20 taxa for conservation (1.3 GB more)"
    download = [
        dmc.TextInput(id="biogrid", label="BioGRID release", value="latest", w=140),
        dmc.Checkbox(id="with-panel", label=panel, checked=False),
        html.Button("Download", id="start-download", className="button"),
    ]
    offer = [html.Summary("Download the current files"), html.Div(download)]
    return [
        html.Div([head, FORM.start_button(disabled=True)], className="outlook-head"),
        html.Details(offer, id="download-offer"),
        html.Div(id="outlook-report"),
        *(dcc.Store(id=store) for store in ("check", "is-reading", "files-in-use")),
        dcc.Interval(id="check-again", interval=500, n_intervals=0, max_intervals=0),
    ]


def _look_ahead(entries: Entries, check: str | None) -> Outlook:
    outlook = Outlook()
    try:
        start = Start.named(entries.origin)
        outlook.species = start.species
        outlook.files = {role: file.name for role, file in start.inputs.items()}
        if start.species and "network" not in start.inputs:
            set_props("download-offer", {"open": True})
        if any("sha256" not in file for file in entries.files.values()):
            outlook.head = html.P("Waiting for the upload…", className="busy")
        elif missing := [r for r in NEEDED_FILES if r not in outlook.files | entries.files]:
            files = " and the ".join(missing)
            outlook.head = html.P(
                f"{capitalised(start.species)} is not on this computer yet."
                if start.species
                else f"Choose the {files}. They are checked before anything starts."
            )
        else:
            _preview(outlook, request_of(entries), check)
    except BioaxesError as error:
        outlook.error = error
    return outlook


def _preview(outlook: Outlook, request: Request, check: str | None) -> None:
    """Fill in what the run would use and take, or else have a job read its inputs."""
    outlook.files = {role: file.name for role, file in request.inputs.items()}
    if preview := drafts.preview(request):
        outlook.report = input_report(preview.report.files, "axes", unfolded=True)
        if preview.error:
            raise preview.error
        from bioaxes.data.downloads import left_out  # It loads the readers.

        remarks = left_out(outlook.species) if outlook.species else []
        outlook.head, outlook.is_ready = _figures(preview, remarks), True
        return
    job = tasks.check_inputs(request, replacing=check)
    outlook.check, state = job.id, job.state()
    if state.status == "failed":
        raise SettingError(state.error, field=state.field)
    outlook.head, outlook.is_reading = html.P("Reading the inputs…", className="busy"), True


def _figures(preview: drafts.Preview, remarks: list[str]) -> html.Div:
    report = preview.report
    reuse = "; the embedding is reused" if preview.reuses_embedding else ""
    figures = [
        stat(f"{report.genes:,}", "genes", f"{plural(report.annotated_genes, 'gene')} annotated."),
        stat(f"{report.edges:,}", "edges", "In the parts of the network that are kept."),
        stat(f"{report.terms:,}", "terms", "With enough genes in the network to be tested."),
        stat(preview.dimensions or "auto", "axes", "The local method finds its own number."),
    ]
    estimate = f"Takes {duration(preview.seconds)} and {preview.memory / 1e9:.1f} GB{reuse}."
    organism = f"{describe(report.taxon)}, " if report.taxon else ""
    lines = [for_form(f"Organism: {organism}{report.taxon_source}.", "axes"), *remarks, estimate]
    notes = (html.P(line, className="muted") for line in lines)
    return html.Div([html.Div(figures, className="stats"), *notes])


def register(app: Dash) -> None:
    spread(app, "files-in-use", Output(FORM.id(file=ALL), "data-usual"))

    # Ask again only after an answer. At a fixed rate, Dash would drop every answer of a busy
    # server as outdated.
    app.clientside_callback(
        "(isReading, asked) => (isReading ? asked + 1 : dash_clientside.no_update)",
        Output("check-again", "max_intervals"),
        Input("is-reading", "data"),
        State("check-again", "n_intervals"),
    )

    @app.callback(
        Output("outlook-figures", "children"),
        Output("outlook-report", "children"),
        Output(FORM.id(part="error"), "children"),
        Output(FORM.id(part="marks"), "data"),
        Output(FORM.id(part="start"), "disabled"),
        Output("download-offer", "hidden"),
        Output("check", "data"),
        Output("is-reading", "data"),
        Output("files-in-use", "data"),
        Input("check-again", "n_intervals"),
        Input("library", "data"),
        *FORM.entries(Input),
        State("check", "data"),
    )
    def check(*values: Any) -> tuple[Any, ...]:
        entries, message, at = Entries.received(), None, None
        outlook = _look_ahead(entries, check=values[-1])
        if outlook.error:
            message, at = for_form(str(outlook.error), "axes"), outlook.error.field
        if at in FORM.folded:
            set_props(FORM.id(part="more"), {"open": True})
        return (
            outlook.head,
            outlook.report,
            message,
            entries.marks(at, message),
            not outlook.is_ready,
            not outlook.species,
            outlook.check,
            outlook.is_reading,
            [[outlook.files.get(role, NO_FILE) for role in entries.uploads]],
        )

    @app.callback(
        Input("start-download", "n_clicks"),
        State(FORM.id(part="origin"), "data"),
        State("biogrid", "value"),
        State("with-panel", "checked"),
        prevent_initial_call=True,
    )
    def download(clicks: int, origin: str, biogrid: str, panel: bool) -> None:
        try:
            if clicks and (species := Start.named(origin).species):
                skip, update = "" if panel else "panel", manifest_path(species).exists()
                start_download(species, biogrid=biogrid, skip=skip, update=update)
            message = None
        except BioaxesError as error:
            message = for_form(str(error), "axes")
        set_props(FORM.id(part="error"), {"children": message})
