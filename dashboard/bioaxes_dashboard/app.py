"""The Dash app: the shell, the pages and their callbacks."""

from pathlib import Path
from typing import Any

from dash import Dash, Input, Output, html
from flask import Flask

from bioaxes.errors import BioaxesError
from bioaxes.paths import shipped
from bioaxes.store import runs
from bioaxes_dashboard.api import api
from bioaxes_dashboard.components import figure
from bioaxes_dashboard.components.basics import notice
from bioaxes_dashboard.components.shell import shell, side_bar
from bioaxes_dashboard.pages import CALLBACKS, FIGURES, PAGES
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
    for register in _register_shell, *CALLBACKS:
        register(app)
    figure.register(app, FIGURES)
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
        Output("run-picker", "data"),
        Output("run-picker", "value"),
        Input("view", "data"),
        prevent_initial_call=True,
    )
    def open_page(view: Any) -> tuple[Any, Any, Any, str | None]:
        place = Place(**view)
        names = {record.id: record.name for record in runs.saved().values()}
        options = [{"value": run, "label": name} for run, name in names.items()]
        run = place.run if place.run in names else None
        # A new key makes React build the page afresh, so that no state of the last run lingers.
        page = html.Div(_page(place), key=str(sorted(view.items())), className="page-root")
        return page, side_bar(place.page, run or ""), options, run


def _page(place: Place) -> Any:
    home = html.A("Open the human atlas", href="/", className="button")
    if place.page not in PAGES:
        return notice("No such page", "Check the address, or choose a page on the left.", home)
    try:
        return PAGES[place.page].layout(place)
    except BioaxesError as error:
        return notice("This run cannot be opened", f"{error} Choose another above.", home)
