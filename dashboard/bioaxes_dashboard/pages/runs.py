"""Starting a run, following jobs, and keeping the saved runs."""

from typing import Any

from dash import Dash, Input, Output, html

from bioaxes.axes.atlas import Atlas
from bioaxes.store import MAX_UPLOAD, runs
from bioaxes_dashboard.components.basics import attributes, card
from bioaxes_dashboard.components.edit_dialog import delete_button, edit_button
from bioaxes_dashboard.pages import run_form
from bioaxes_dashboard.state import Place, export_link, link


def layout(place: Place) -> Any:
    importing = html.Button(
        "Import a run…", className="button small", **attributes(data_upload="import")
    )
    status = html.P(className="upload-status", **attributes(data_status="import"))
    beside = [
        card("Before you start", *run_form.outlook()),
        card("Jobs", html.Div(id="job-list"), className="jobs"),
        card("Saved runs", status, html.Div(id="run-list"), tools=importing),
    ]
    return html.Div(
        [
            card("New run", *run_form.layout(place), className="run-form"),
            html.Div(beside, className="column"),
        ],
        className="page runs-page",
        **attributes(data_upload_limit=MAX_UPLOAD),
    )


def register(app: Dash) -> None:
    @app.callback(Output("run-list", "children"), Input("library", "data"))
    def list_runs(_: Any) -> list[html.Div]:
        return [_row(atlas) for atlas in runs.listed()]


def _row(atlas: Atlas) -> html.Div:
    run, summary = atlas.record.id, atlas.summary
    is_own = (runs.own_runs() / run).exists()
    origin = (
        "Shipped"
        if runs.is_shipped(run)
        else f"{atlas.record.created.astimezone():%d %b %Y, %H:%M}"
    )
    about = (
        f"{origin} · {summary['genes']:,} genes · {summary['supported_axes']} of "
        f"{summary['dimensions']} axes supported"
    )
    tools = [
        html.A(
            "Recompute", href=link("runs", run=run, start=f"run:{run}"), className="button small"
        ),
        edit_button("Rename", run),
        html.A("Download", href=export_link(run, "run"), className="button small"),
        delete_button(run) if is_own else None,
    ]
    words = [html.A(html.B(atlas.name), href=link(run=run)), html.Small(about)]
    return html.Div(
        [html.Div(words, className="words"), html.Div(tools, className="tools")],
        className="run-row",
    )
