"""The Dash app: the shell, the pages and their callbacks."""

from pathlib import Path
from typing import Any

from dash import Dash, Input, Output, State, html
from flask import Flask

from bioaxes.errors import BioaxesError
from bioaxes.paths import shipped
from bioaxes.store import runs
from bioaxes_dashboard.api import api
from bioaxes_dashboard.components import edit_dialog, export_dialog, figure, live
from bioaxes_dashboard.components.basics import notice
from bioaxes_dashboard.components.shell import shell, side_bar
from bioaxes_dashboard.pages import PAGES
from bioaxes_dashboard.state import Place

# The page's top comes from `front`.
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
    )
    app.layout = shell()
    _register_shell(app)
    for module in edit_dialog, export_dialog, *PAGES.values():
        if hasattr(module, "register"):
            module.register(app)
    figure.register(app, {path: getattr(page, "FIGURES", {}) for path, page in PAGES.items()})
    live.register(app, {path: getattr(page, "REGIONS", {}) for path, page in PAGES.items()})
    return app


def _register_shell(app: Dash) -> None:
    app.clientside_callback("() => { bioaxes.start(); }", Input("page", "id"))
    app.clientside_callback(
        "run => { bioaxes.switchRun(run); }",
        Input("run-picker", "value"),
        prevent_initial_call=True,
    )

    @app.callback(
        Output("page", "children"),
        Output("side-bar", "children"),
        Input("view", "data"),
        State("place", "data"),
        prevent_initial_call=True,
    )
    def open_page(view: Any, whole: Any) -> tuple[Any, Any]:
        place = Place(**whole)
        # A new key makes React build the page afresh, so that no state of the last run lingers.
        page = html.Div(_page(place), key=str(sorted(view.items())), className="page-root")
        return page, side_bar(place.page, place.run if runs.find(place.run) else "")

    @app.callback(
        Output("run-picker", "data"),
        Output("run-picker", "value"),
        Input("library", "data"),
        prevent_initial_call=True,
    )
    def list_runs(library: Any) -> tuple[Any, str | None]:
        place = Place(**library)
        names = {result.record.id: result.name for result in runs.listed(place.lens)}
        options = [{"value": run, "label": name} for run, name in names.items()]
        return options, place.shown_run if place.shown_run in names else None


def _page(place: Place) -> Any:
    home = html.A("Open the human atlas", href="/", className="button")
    if place.page not in PAGES:
        return notice("No such page", "Check the address, or choose a page on the left.", home)
    try:
        return PAGES[place.page].layout(place)
    except BioaxesError as error:
        return notice("This cannot be opened", str(error), home)
