"""The pages by path, in the order of the side bar.

A page is a module with `layout(place)`. It may also have:

- `TITLE`, which puts it in the side bar.
- `REBUILT_BY`: the names in `Place` whose change builds the whole page again, by default
  `run` and `edits`. A change of any other only fills its `FRAGMENTS` and draws its `FIGURES`.
  It may also name `runs_changed`, which counts finished jobs and changes to the saved runs.
- `KEPT_ACROSS_RUNS`: the URL's parameters that stay when the user picks another run.
- `is_slow(place)`: whether to send the page first, and its fragments afterwards.
- `register(app)`, for its callbacks.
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
