"""Building pages before their first visit, so that their tables are read and indexed."""

from flask import Blueprint, Response, jsonify, request

from bioaxes.axes.search import word_forms
from bioaxes.figures.style import Style
from bioaxes_dashboard.api.slots import chart_in
from bioaxes_dashboard.page_content import page_content
from bioaxes_dashboard.state import Place

routes = Blueprint("ahead", __name__)


@routes.post("/ahead/<int:step>")
def build(step: int) -> Response:
    """Build one page or figure for each request, so that a click never waits for more than one."""
    place = Place(run=request.args.get("run", ""))
    gene, term = place.atlas.genes["gene"].iloc[0], place.atlas.terms["term"].iloc[0]
    steps = [
        ({"page": "axes"}, "axis"),
        ({"page": "discoveries"}, "evidence"),
        ({"page": "evolution"}, "matrix"),
        ({"page": "interactions"}, "pair"),
        ({"page": "evaluation"}, "sweep"),
        ({"page": "compare"}, ""),
        ({"page": "gene", "gene": gene}, ""),
        ({"page": "term", "term": term}, ""),
        # An unknown name builds the indexes of synonyms and other spellings too.
        ({"page": "gene-list", "genes": f"{gene} no-such-gene"}, ""),
        ({"page": "directions"}, "directions"),
        *(({"page": "facets"}, f"facet-{facet}") for facet in range(1, 7)),
        ({"page": "similarity"}, "pair"),
    ]
    for query, slot in steps[step : step + 1]:
        place = Place(run=place.run, **query)
        page_content(place)
        if slot:
            chart_in(slot, place, Style())
    if step == 1:
        word_forms(place.atlas)
    return jsonify(more=step + 1 < len(steps))
