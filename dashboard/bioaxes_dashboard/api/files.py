"""Files that go up and down. The browser names them by checksum or by run, never by path."""

import io

from flask import Blueprint, Response, jsonify, request, send_file
from plotly.io.json import to_json_plotly

from bioaxes.export import archive, images, items
from bioaxes.export.settings import ExportSettings
from bioaxes.store import known_files
from bioaxes_dashboard.state import link, open_run

routes = Blueprint("files", __name__)


@routes.put("/uploads")
def upload() -> Response:
    return jsonify(
        known_files.store_upload(request.args.get("name", ""), request.stream).model_dump()
    )


@routes.put("/imports")
def import_run() -> Response:
    record = known_files.store_upload(request.args.get("name", ""), request.stream)
    atlas = archive.import_run(known_files.locate(record).path)
    return jsonify(href=link(run=atlas.record.id))


@routes.get("/export/<run>/<item>")
def export(run: str, item: str) -> Response:
    name, content = items.render(open_run(run), item, _settings())
    return send_file(io.BytesIO(content), "application/octet-stream", True, name)


@routes.get("/figure/<run>/<item>")
def figure(run: str, item: str) -> Response:
    """Give the browser what it needs to draw an SVG or a PNG itself."""
    atlas, settings = open_run(run), _settings().for_item(item)
    chart, name = items.print_chart(atlas, item, settings), items.file_name(atlas, item, settings)
    answer = {"spec": chart.spec, "scale": images.scale(chart, settings), "name": name}
    return Response(to_json_plotly(answer), mimetype="application/json")


@routes.put("/resolution")
def state_resolution() -> Response:
    return Response(images.with_resolution(request.data, _settings().dpi), mimetype="image/png")


def _settings() -> ExportSettings:
    return ExportSettings.checked({name: value for name, value in request.args.items() if value})
