"""The server's front door, which opens before the app behind it has loaded.

Importing the Dash app is slow, and so is starting plotly.js in the browser. This small Flask app
sends the top of the page at once, so that both happen at the same time.
"""

import gc
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from typing import Any

from flask import Flask, Response, request, send_file

from bioaxes_dashboard.security import protect

PAGE_TOP = b"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><script src="/plotly.js"></script>
"""
_METHODS = ["GET", "POST", "PUT"]


def create_server(*, host: str = "127.0.0.1", token: str | None = None) -> Flask:
    server = Flask(__name__, static_folder=None)
    protect(server, host, token)
    loader = ThreadPoolExecutor(1)
    app = loader.submit(_load_app)
    loader.submit(_open_first_run)

    @server.get("/plotly.js")
    def plotly_script() -> Response:
        return send_file(str(files("plotly") / "package_data/plotly.min.js"), "text/javascript")

    @server.route("/", defaults={"path": ""})
    @server.route("/<path:path>", methods=_METHODS)
    def forward(path: str) -> Any:
        if path.startswith(("_", "api/", "assets/")) or request.method != "GET":
            return app.result()
        environ = request.environ.copy()

        def page() -> Iterator[bytes]:
            yield PAGE_TOP
            yield Response.from_app(app.result(), environ).get_data()

        return Response(page(), mimetype="text/html")

    return server


def _load_app() -> Any:
    gc.disable()  # Imports make many lasting objects, so collecting garbage only wastes time.
    try:
        from bioaxes_dashboard.app import create_app

        return create_app().server
    finally:
        gc.freeze()
        gc.enable()


def _open_first_run() -> None:
    """Read the first page's tables while the browser is still starting its scripts."""
    from bioaxes_dashboard.api.cell_map import scene_in
    from bioaxes_dashboard.state import Place

    scene_in(Place())
