"""Starting a run, following jobs, and keeping the saved runs."""

from typing import Any

from dash import Dash, Input, Output, html

from bioaxes.record import RunRecord
from bioaxes.result import Result
from bioaxes.store import runs
from bioaxes_dashboard.components.basics import attributes, card
from bioaxes_dashboard.components.edit_dialog import delete_button, edit_button
from bioaxes_dashboard.pages.axes import run_form, run_preview
from bioaxes_dashboard.state import Place, export_link, link, run_link

TITLE = "Runs"
REBUILT_BY = "start", "aspect"
KEPT_ACROSS_RUNS = REBUILT_BY


def layout(place: Place) -> Any:
    importing = html.Button(
        "Import a run…", className="button small", **attributes(data_upload="import")
    )
    status = html.P(className="upload-status")
    beside = [
        card("Before you start", *run_preview.layout()),
        card(
            "Jobs",
            html.Div(id="job-list", className="job-list", **attributes(data_jobs="all")),
            className="jobs",
        ),
        card("Saved runs", status, html.Div(id="run-list"), tools=importing),
    ]
    return html.Div(
        [
            card("New run", *run_form.layout(place), className="run-form"),
            html.Div(beside, className="column"),
        ],
        className="page runs-page",
    )


def register(app: Dash) -> None:
    run_form.register(app)
    run_preview.register(app)

    @app.callback(Output("run-list", "children"), Input("library", "data"))
    def list_runs(_: Any) -> list[html.Div]:
        faults = runs.faults()
        whole = [_row(result) for result in runs.listed() if result.record.id not in faults]
        return [*(_faulty_row(*fault) for fault in faults.items()), *whole]


def _row(result: Result) -> html.Div:
    run, created = result.record.id, result.record.created.astimezone()
    origin = "Shipped" if runs.is_shipped(run) else f"{created:%d %b %Y, %H:%M}"
    about = f"{result.LENS.capitalize()} · {origin} · {result.headline}"
    tools = [
        _recompute(result.record),
        edit_button("Rename", run),
        html.A("Download", href=export_link(run, "run"), className="button small"),
        delete_button(run) if runs.is_own(run) else None,
    ]
    words = [html.A(html.B(result.name), href=run_link(result)), html.Small(about)]
    return _laid_out(words, tools)


def _faulty_row(run: str, fault: runs.Fault) -> html.Div:
    words = [html.B(fault.name), html.Small(fault.problem, className="error")]
    return _laid_out(words, [fault.record and _recompute(fault.record), delete_button(run)])


def _recompute(record: RunRecord) -> html.A:
    href = link(record.lens, result=record.id, tab="new", start="run")
    if record.lens == "axes":
        href = link("runs", run=record.id, start=f"run:{record.id}")
    return html.A("Recompute", href=href, className="button small")


def _laid_out(words: list[Any], tools: list[Any]) -> html.Div:
    parts = [html.Div(words, className="words"), html.Div(tools, className="tools")]
    return html.Div(parts, className="run-row")
