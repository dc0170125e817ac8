"""Starting a run, following jobs, and keeping the saved runs."""

from typing import Any

from dash import Dash, Input, Output, html

from bioaxes.result import Result
from bioaxes.store import runs
from bioaxes_dashboard.components.basics import attributes, card
from bioaxes_dashboard.components.edit_dialog import delete_button, edit_button
from bioaxes_dashboard.pages.axes import run_form, run_preview
from bioaxes_dashboard.state import Place, export_link, run_link

TITLE = "Runs"
# Rebuilding clears the form, so edits and finished jobs must not do it.
REBUILT_BY = "run", "start", "aspect"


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
        return [_row(result) for result in runs.listed()]


def _row(result: Result) -> html.Div:
    run, created = result.record.id, result.record.created.astimezone()
    origin = "Shipped" if runs.is_shipped(run) else f"{created:%d %b %Y, %H:%M}"
    about = f"{result.LENS.capitalize()} · {origin} · {result.headline}"
    again = {"start": f"run:{run}"} if result.LENS == "axes" else {"tab": "new", "start": "run"}
    tools = [
        html.A("Recompute", href=run_link(result, "runs", **again), className="button small"),
        edit_button("Rename", run),
        html.A("Download", href=export_link(run, "run"), className="button small"),
        delete_button(run) if runs.is_own(run) else None,
    ]
    words = [html.A(html.B(result.name), href=run_link(result)), html.Small(about)]
    return html.Div(
        [html.Div(words, className="words"), html.Div(tools, className="tools")],
        className="run-row",
    )
