"""Arrays made small, so that a run with its model takes a few megabytes."""

import numpy as np

from bioaxes.arrays import Array, Arrays


def compacted(name: str, vectors: Array, steps_in_a_deviation: int = 4) -> Arrays:
    """Round each column to a share of its standard deviation. A value then takes about 4 bits."""
    finest = np.abs(vectors).max(axis=0) / 127 + 1e-12
    steps = np.maximum(vectors.std(axis=0) / steps_in_a_deviation, finest).astype(np.float32)
    return {name: np.rint(vectors / steps).astype(np.int8), f"{name}_steps": steps}


def expanded(name: str, arrays: Arrays) -> Array:
    """Undo `compacted`."""
    return np.asarray(arrays[name] * arrays[f"{name}_steps"], np.float32)


def squeezed(arrays: Arrays) -> Arrays:
    """Store long lists of IDs and indices as all first bytes, then all second bytes, and so on.

    That loses nothing, and compresses a third better.
    """
    stored = {}
    for name, array in arrays.items():
        if array.ndim == 1 and array.dtype.kind in "iS":
            stored[f"{name}_type"] = array[:0]
            array = np.ascontiguousarray(array).view(np.uint8).reshape(-1, array.itemsize).T.copy()
        stored[name] = array
    return stored


def unsqueezed(stored: Arrays) -> Arrays:
    """Undo `squeezed`."""
    arrays = {name: array for name, array in stored.items() if not name.endswith("_type")}
    for name in arrays:
        if f"{name}_type" in stored:
            arrays[name] = arrays[name].T.ravel().view(stored[f"{name}_type"].dtype)
    return arrays
