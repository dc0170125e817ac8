"""The pages by path, in the order of the side bar.

A page has `layout(place)`, and may have `FIGURES`, `REGIONS` and `register(app)`. With a `TITLE`,
it is in the side bar.
"""

from importlib import import_module
from importlib.util import find_spec

_MODULES = {
    "": "overview",
    "axes": "axes",
    "evolution": "evolution",
    "interactions": "interactions",
    "evaluation": "evaluation",
    "compare": "compare",
    "gene-list": "gene_list",
    "gene": "gene",
    "term": "term",
    "directions": "directions",
    "facets": "facets",
    "similarity": "similarity",
    "runs": "runs",
}
PAGES = {
    path: import_module(f"{__name__}.{name}")
    for path, name in _MODULES.items()
    if find_spec(f"{__name__}.{name}")
}
