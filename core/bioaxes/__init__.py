"""bioaxes tells what the axes of a protein network's embedding mean.

>>> import bioaxes
>>> atlas = bioaxes.load("human")
>>> atlas.axes["label"].iloc[0]
'Cytosolic ribosome'
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from bioaxes.axes.atlas import Atlas as Atlas
    from bioaxes.axes.comparison import compare as compare
    from bioaxes.axes.discoveries import discoveries as discoveries
    from bioaxes.axes.experiment.running import enrich as enrich
    from bioaxes.axes.families import evaluate as evaluate
    from bioaxes.axes.families import side_by_side as side_by_side
    from bioaxes.axes.interactions import interactions as interactions
    from bioaxes.axes.profiles import gene_profile as gene_profile
    from bioaxes.axes.profiles import term_profile as term_profile
    from bioaxes.axes.running import inspect as inspect
    from bioaxes.axes.running import run as run
    from bioaxes.axes.stability import measure_stability as measure_stability
    from bioaxes.axes.theme_tree import theme_table as theme_table
    from bioaxes.data.downloads import download as download
    from bioaxes.directions.result import Directions as Directions
    from bioaxes.directions.running import find_directions as find_directions
    from bioaxes.errors import BioaxesError as BioaxesError
    from bioaxes.export.importing import import_run as import_run
    from bioaxes.export.saving import save as save
    from bioaxes.export.tables import write_tables as write_tables
    from bioaxes.facets.result import Facets as Facets
    from bioaxes.facets.running import find_facets as find_facets
    from bioaxes.similarity.result import Similarity as Similarity
    from bioaxes.similarity.running import evaluate_similarity as evaluate_similarity
    from bioaxes.similarity.running import run_similarity as run_similarity
    from bioaxes.similarity.running import score_pairs as score_pairs
    from bioaxes.similarity.running import train_similarity as train_similarity
    from bioaxes.store.editing import annotate as annotate
    from bioaxes.store.editing import delete as delete
    from bioaxes.store.runs import load as load

# Loaded on first use, so that `bioaxes --help` does not wait for pandas.
_MODULES = {
    "Atlas": "axes.atlas",
    "BioaxesError": "errors",
    "annotate": "store.editing",
    "compare": "axes.comparison",
    "enrich": "axes.experiment.running",
    "discoveries": "axes.discoveries",
    "gene_profile": "axes.profiles",
    "term_profile": "axes.profiles",
    "theme_table": "axes.theme_tree",
    "measure_stability": "axes.stability",
    "delete": "store.editing",
    "download": "data.downloads",
    "evaluate": "axes.families",
    "interactions": "axes.interactions",
    "side_by_side": "axes.families",
    "find_directions": "directions.running",
    "Directions": "directions.result",
    "find_facets": "facets.running",
    "Facets": "facets.result",
    "Similarity": "similarity.result",
    "score_pairs": "similarity.running",
    "train_similarity": "similarity.running",
    "evaluate_similarity": "similarity.running",
    "run_similarity": "similarity.running",
    "import_run": "export.importing",
    "inspect": "axes.running",
    "load": "store.runs",
    "run": "axes.running",
    "save": "export.saving",
    "write_tables": "export.tables",
}
__all__ = sorted(_MODULES)

# OpenBLAS's idle threads would spin on the cores that our own threads need next. It reads this
# when NumPy is first imported.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "12")


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'bioaxes' has no attribute '{name}'")
    return getattr(import_module(f"bioaxes.{_MODULES[name]}"), name)
