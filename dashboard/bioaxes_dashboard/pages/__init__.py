"""The pages by path, and their places in the side bar.

A page is a module with `layout(place)`. It may also have:

- `TITLE`, if it is in `SIDE_BAR`.
- `REBUILT_BY`: the names in `Place` whose change builds the whole page again, by default
  `run` and `edits`. A change of any other only fills its `FRAGMENTS` and draws its `FIGURES`.
  It may also name `runs_changed`, which counts finished jobs and changes to the saved runs.
- `KEPT_ACROSS_RUNS`: the URL's parameters that stay when the user picks another run.
- `across_runs(place, run)`: those parameters, if they must be worked out.
- `is_slow(place)`: whether to send the page first, and its fragments afterwards.
- `register(app)`, for its callbacks.
"""

from bioaxes_dashboard.pages import directions, facets, runs, similarity
from bioaxes_dashboard.pages.axes import (
    browse,
    compare,
    discoveries,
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
    "discoveries": discoveries,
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

SIDE_BAR = {
    "Axes lens": {
        "": "Start here: what this network is made of",
        "axes": "Each axis, with its members and terms",
        "discoveries": "New members of known machines, and machines without a name",
        "evolution": "How old each axis's functions are",
        "interactions": "Distant functions that share an axis",
        "evaluation": "How far the axes can be trusted",
        "compare": "Two runs' axes, matched",
    },
    "Your data": {
        "gene-list": "Paste your genes, and see their axes",
        "runs": "Upload your network, and keep your runs",
    },
    "More lenses": {
        "directions": "Which functions point where in a map of cells or samples",
        "facets": "One network, split in several ways",
        "similarity": "How alike two genes' functions are",
    },
}
"""Each group's pages, with what they are for."""
