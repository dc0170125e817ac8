"""bioaxes tells what the axes of a protein network's embedding mean.

>>> import bioaxes
>>> atlas = bioaxes.load("human")
>>> len(atlas.axes)
500
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from bioaxes.axes.atlas import Atlas
    from bioaxes.data.downloads import download
    from bioaxes.errors import BioaxesError
    from bioaxes.store.pipeline import inspect, run
    from bioaxes.store.runs import load
    from bioaxes.store.tables import write_tables

__all__ = ["Atlas", "BioaxesError", "download", "inspect", "load", "run", "write_tables"]

# Loaded on first use, so that `bioaxes --help` does not wait for pandas.
_MODULES = {
    "Atlas": "axes.atlas",
    "BioaxesError": "errors",
    "download": "data.downloads",
    "inspect": "store.pipeline",
    "load": "store.runs",
    "run": "store.pipeline",
    "write_tables": "store.tables",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'bioaxes' has no attribute '{name}'")
    return getattr(import_module(f"bioaxes.{_MODULES[name]}"), name)
