"""Building slow pages before their first visit, so that their tables are read and indexed."""

from flask import Blueprint, Response, jsonify, request

from bioaxes_dashboard.page_content import page_content
from bioaxes_dashboard.state import Place, open_atlas

routes = Blueprint("ahead", __name__)


@routes.post("/ahead/<int:step>")
def build(step: int) -> Response:
    """Build one page for each request, so that a click never waits for more than one."""
    atlas = open_atlas(run := request.args.get("run", ""))
    gene, term = atlas.genes["gene"].iloc[0], atlas.terms["term"].iloc[0]
    places = [
        Place(run=run, page=page, **query)
        for page, query in (
            ("compare", {}),
            ("gene", {"gene": gene}),
            ("term", {"term": term}),
            ("gene-list", {"genes": gene}),
            ("similarity", {}),
        )
    ]
    if step < len(places):
        page_content(places[step])
    return jsonify(more=step + 1 < len(places))
