"""Files that go up and down. The browser names them by checksum or by run, never by path."""

import io

import pandas as pd
from flask import Blueprint, Response, g, jsonify, request, send_file
from plotly.io.json import to_json_plotly

from bioaxes.export import images, importing
from bioaxes.export.saving import Export
from bioaxes.export.settings import ExportSettings
from bioaxes.store import known_files, runs
from bioaxes_dashboard.state import run_link

routes = Blueprint("files", __name__)


@routes.put("/uploads")
def upload() -> Response:
    return jsonify(
        known_files.store_upload(request.args.get("name", ""), request.stream).model_dump()
    )


@routes.put("/imports")
def import_run() -> Response:
    record = known_files.store_upload(request.args.get("name", ""), request.stream)
    return jsonify(href=run_link(importing.import_run(known_files.locate(record).path)))


@routes.route("/export/<run>/<item>", methods=["GET", "POST"])
def export(run: str, item: str) -> Response:
    """A POST brings the rows that the page shows, which are the ones to export."""
    wanted, shown = _export(run, item), None
    if request.method == "POST":
        page = request.get_json(force=True)
        shown = pd.DataFrame(page["rows"], columns=page["fields"])
    content = io.BytesIO(wanted.content(shown))
    return send_file(content, "application/octet-stream", True, wanted.file_name)


@routes.get("/figure/<run>/<item>")
def figure(run: str, item: str) -> Response:
    """Give the browser what it needs to draw an SVG or a PNG itself."""
    wanted = _export(run, item)
    chart, name = wanted.chart(), wanted.file_name
    answer = {"spec": chart.spec, "scale": images.scale(chart, wanted.settings), "name": name}
    return Response(to_json_plotly(answer), mimetype="application/json")


@routes.put("/resolution")
def state_resolution() -> Response:
    dpi = ExportSettings.take(_options()).dpi
    return Response(images.with_resolution(request.data, dpi), mimetype="image/png")


def _export(run: str, item: str) -> Export:
    result = runs.opened(run)
    g.lens = result.LENS  # A refusal names settings as this lens's forms do.
    return Export(result, item, _options())


def _options() -> dict[str, str]:
    return {name: value for name, value in request.args.items() if value}
