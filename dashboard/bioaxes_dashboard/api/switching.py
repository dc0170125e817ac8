"""Where a page leads when the user picks another run."""

from typing import Any

from flask import Blueprint, Response, jsonify, request

from bioaxes_dashboard.pages import PAGES
from bioaxes_dashboard.state import Place, link

routes = Blueprint("switching", __name__)


@routes.post("/switch/<run>")
def switch(run: str) -> Response:
    place = Place(**request.get_json(force=True))
    across_runs: Any = getattr(PAGES.get(place.page), "across_runs", lambda place, run: {})
    return jsonify(href=link(place.page, run=run, **across_runs(place, run)))
