"""A term's nearest terms, by the embeddings of their definitions."""

from typing import Any

from dash import html

from bioaxes.similarity.figures.terms import NEAREST_TERMS
from bioaxes.similarity.queries import find_term
from bioaxes.similarity.settings import ASPECT_NAMES
from bioaxes_dashboard.components.grid import clickable_grid, number, words
from bioaxes_dashboard.components.live import Fragment, fragment
from bioaxes_dashboard.databases import term_page
from bioaxes_dashboard.pages.similarity.tips import TIPS
from bioaxes_dashboard.pages.similarity.view import (
    current,
    export,
    heading,
    leading_to,
    side_by_side,
)
from bioaxes_dashboard.state import Place


def body(place: Place) -> Any:
    return side_by_side(fragment("sim-terms", "sim-fill"), "sim-terms-head", "terms")


def _nearest(place: Place) -> Any:
    result, view, _ = current(place)
    own = result.corpus.terms.iloc[find_term(result.corpus, view.term)]
    rows = result.nearest_terms(own["term"]).head(NEAREST_TERMS)
    rows = leading_to(rows, [{"term": term} for term in rows["term"]])
    columns = [
        words("name", "Term"),
        number("genes", "Genes", 58, headerTooltip=TIPS["genes"]),
        number("lin", "Lin", 46, ".2f", headerTooltip=TIPS["lin"]),
        number("cosine", "Cosine", 62, ".3f", headerTooltip=TIPS["cosine"]),
    ]
    outside = html.A(own["term"], href=term_page(own["term"]), target="_blank", rel="noreferrer")
    return [
        heading(own["name"]),
        html.Small([outside, f" · {ASPECT_NAMES.get(own['aspect'], '')}"]),
        clickable_grid("sim-near-terms", rows, columns),
    ]


FRAGMENTS: dict[str, Fragment] = {
    "sim-terms": _nearest,
    "sim-terms-head": lambda place: heading("The nearest terms", export(place, "terms")),
}
