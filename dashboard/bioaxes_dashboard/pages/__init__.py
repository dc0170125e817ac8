"""The pages by path, in the order of the side bar.

A page has `layout(place)`, and may have `FIGURES`, `REGIONS`, `is_slow(place)` and
`register(app)`. With a `TITLE`, it is in the side bar.
"""

from bioaxes_dashboard.pages import (
    axes,
    compare,
    directions,
    evaluation,
    evolution,
    facets,
    gene,
    gene_list,
    interactions,
    overview,
    runs,
    similarity,
    term,
)

PAGES = {
    "": overview,
    "axes": axes,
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
