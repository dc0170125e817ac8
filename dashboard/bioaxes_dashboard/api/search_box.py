"""The header's search."""

from flask import Blueprint, Response, jsonify, request

from bioaxes.axes.search import Hit, search, word_forms
from bioaxes.axes.wording import verdict
from bioaxes_dashboard.state import Place, link

routes = Blueprint("search", __name__)


@routes.get("/search")
def find() -> Response:
    place = Place.model_validate(request.args.to_dict())
    word_forms(place.atlas)  # The box asks as soon as it has the focus, before anything is typed.
    return jsonify([_result(place, hit) for hit in search(place.atlas, request.args.get("q", ""))])


def _result(place: Place, hit: Hit) -> dict[str, str | None]:
    found: dict[str, str | None] = {
        "kind": hit.kind,
        "title": hit.title,
        "detail": hit.detail,
        "profile": None,
    }
    if hit.kind != "axis":
        found["profile"] = link(hit.kind, run=place.run, **{str(hit.kind): hit.highlight})
    if hit.axis is None:
        return found | {
            "where": "On no axis",
            "support": "",
            "verdict": "",
            "href": found["profile"],
        }
    row, tab = place.atlas.axis(hit.axis), "genes" if hit.kind == "gene" or hit.is_member else None
    where = f"Axis {hit.axis}" + ("" if hit.kind == "axis" else f": {row['label']}")
    if hit.kind == "gene":
        where = f"{'Member of' if hit.is_member else 'Only near'} axis {hit.axis}: {row['label']}"
    return found | {
        "where": where,
        "support": row["support"].replace(" ", "-"),
        "verdict": verdict(row),
        "href": link("axes", run=place.run, axis=hit.axis, tab=tab, highlight=hit.highlight),
    }
