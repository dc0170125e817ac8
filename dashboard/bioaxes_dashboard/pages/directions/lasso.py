"""Getting ready for a region, and showing its progress. directions.js follows the lasso."""

import threading
from contextlib import suppress
from typing import Any

from dash import Dash, Input, Output, State, dcc, html

from bioaxes.directions.result import Directions
from bioaxes.errors import BioaxesError
from bioaxes_dashboard.pages.directions.shown import is_ready
from bioaxes_dashboard.state import Place


def parts() -> list[Any]:
    return [
        html.Div(id="directions-progress", role="status"),
        dcc.Interval(id="directions-poll", interval=500, disabled=True),
        dcc.Interval(id="directions-settled", interval=1500, max_intervals=1),
    ]


def _get_ready(run: Directions) -> None:
    from bioaxes.directions.pie import warm_up

    run.expression.load()
    warm_up()


def register(app: Dash) -> None:
    @app.callback(
        Input("directions-settled", "n_intervals"),
        State("place", "data"),
        prevent_initial_call=True,
    )
    def prepare(_: Any, address: Any) -> None:
        """Read and compile while the user takes in the first view, not at the first lasso."""
        with suppress(BioaxesError):
            run = Place(**address).open(Directions)
            threading.Thread(target=_get_ready, args=[run], daemon=True).start()

    @app.callback(
        Output("directions-progress", "children"),
        Output("directions-poll", "disabled"),
        Input("place", "data"),
        Input("directions-poll", "n_intervals"),
        State("directions-poll", "disabled"),
    )
    def show_progress(address: Any, _: Any, is_idle: bool) -> tuple[Any, bool]:
        place = Place(**address)
        try:
            run, is_done = place.open(Directions), is_ready(place)
        except BioaxesError:
            return None, True
        # At the first look, keep polling: the figure's request may not have begun the work yet.
        if is_done or not (run.working or is_idle):
            return None, True
        stage, done = run.working or ("Starting", 0)
        bar = html.Progress(value=str(done), max="1")
        return [html.B("Interpreting the samples"), html.Small(stage), bar], False
