"""The pages by path, in the order of the side bar.

A page has `layout(place)`, and may have `FIGURES`, `FRAGMENTS`, `is_slow(place)` and
`register(app)`. With a `TITLE`, it is in the side bar.
"""

from bioaxes_dashboard.pages import directions, facets, runs, similarity
from bioaxes_dashboard.pages.axes import (
    browse,
    compare,
    evaluation,
    evolution,
    gene,
    gene_list,
    interactions,
    overview,
    term,
)

PAGES = {
    "": overview,
    "axes": browse,
    "evolution": evolution,
    "interactions": interactions,
    "evaluation": evaluation,
    "compare": compare,
    "gene-list": gene_list,
    "gene": gene,
    "term": term,
    "directions": directions,
    "facets": facets,
    "similarity": similarity,
    "runs": runs,
}
