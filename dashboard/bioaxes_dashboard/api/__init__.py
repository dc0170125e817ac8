"""Routes that the page's own scripts call."""

from flask import Blueprint, Response, g, jsonify

from bioaxes.errors import BioaxesError
from bioaxes_dashboard.api import ahead, cell_map, files, jobs, search_box, slots, switching
from bioaxes_dashboard.wording import for_form

api = Blueprint("api", __name__, url_prefix="/api")
for _module in ahead, cell_map, files, jobs, search_box, slots, switching:
    api.register_blueprint(_module.routes)


@api.errorhandler(BioaxesError)
def explain(error: BioaxesError) -> Response:
    """A refusal is an ordinary answer, which the page shows."""
    response = jsonify(error=for_form(str(error), g.get("lens", "axes")))
    response.headers["X-Refused"] = "1"
    return response
