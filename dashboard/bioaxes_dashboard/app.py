"""The Dash app: the shell, the pages and their callbacks."""

from pathlib import Path
from typing import Any

from dash import Dash, Input, Output, State, html, set_props
from flask import Flask

from bioaxes.errors import BioaxesError
from bioaxes.paths import shipped
from bioaxes.store import runs
from bioaxes_dashboard.api import api
from bioaxes_dashboard.components import edit_dialog, export_dialog, grid, live
from bioaxes_dashboard.components.basics import attributes
from bioaxes_dashboard.page_content import page_content
from bioaxes_dashboard.pages import PAGES
from bioaxes_dashboard.shell import shell
from bioaxes_dashboard.state import Place

# `front` has already sent the top of the page, up to the script of plotly.js.
INDEX = """{%metas%}<title>{%title%}</title><link rel="icon" href="/assets/icons/logo.svg">{%css%}
</head><body>{%app_entry%}<footer>{%config%}{%scripts%}{%renderer%}</footer></body></html>"""


def create_app() -> Dash:
    server: Any = Flask(__name__, static_folder=None)
    server.register_blueprint(api)
    app = Dash(
        __name__,
        server=server,
        title="bioaxes",
        update_title="",
        index_string=INDEX,
        assets_folder=str(shipped(Path(__file__).parent, "assets")),
        suppress_callback_exceptions=True,
        on_error=_explain,
    )
    app.layout = shell()
    _register_shell(app)
    for module in edit_dialog, export_dialog, grid, *PAGES.values():
        if hasattr(module, "register"):
            module.register(app)
    live.register(app, {path: getattr(page, "FRAGMENTS", {}) for path, page in PAGES.items()})
    return app


def _explain(error: Exception) -> None:
    """Show a refusal that no callback expected, as when another tab has deleted the run."""
    if not isinstance(error, BioaxesError):
        raise error
    set_props("refusal-text", {"children": str(error)})
    set_props("refusal", {"opened": True})


def _register_shell(app: Dash) -> None:
    app.clientside_callback("() => { bioaxes.start(); }", Input("page", "id"))
    app.clientside_callback(
        "run => { bioaxes.switchRun(run); }",
        Input("run-picker", "value"),
        prevent_initial_call=True,
    )

    @app.callback(
        Output("page", "children"),
        Output("filled", "data"),
        Input("view", "data"),
        State("place", "data"),
        prevent_initial_call=True,
    )
    def open_page(view: Any, whole: Any) -> tuple[Any, Any]:
        place = Place(**whole)
        content, is_filled = page_content(place)
        # A new key makes React build the page afresh, so that no state of the last run lingers.
        page = html.Div(content, key=view, className="page-root", **attributes(data_view=view))
        return page, {"view": view, "place": whole if is_filled else None}

    app.clientside_callback(
        "filled => { bioaxes.catchUp(filled); }", Input("filled", "data"), prevent_initial_call=True
    )

    @app.callback(
        Output("run-picker", "data"),
        Output("run-picker", "value"),
        Input("library", "data"),
        prevent_initial_call=True,
    )
    def list_runs(library: Any) -> tuple[Any, str | None]:
        place = Place(**library)
        names = runs.names(place.lens)
        options = [{"value": run, "label": name} for run, name in names.items()]
        return options, place.shown_run if place.shown_run in names else None
