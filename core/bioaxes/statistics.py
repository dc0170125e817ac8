"""Small statistics that several lenses use."""

import numpy as np

from bioaxes.arrays import Array

SMALLEST_P = 1e-300


def from_log(log_p: Array) -> Array:
    return np.asarray(np.exp(np.maximum(log_p, np.log(SMALLEST_P))))


def benjamini_hochberg(p: Array) -> Array:
    """Adjust p-values for their number; in a matrix, each row for the number of its columns."""
    order, count = np.argsort(p, axis=-1), p.shape[-1]  # Ties get the same result.
    scaled = np.take_along_axis(p, order, axis=-1) * count / np.arange(1, count + 1)
    q, rising = np.empty_like(p), np.minimum.accumulate(scaled[..., ::-1], axis=-1)[..., ::-1]
    np.put_along_axis(q, order, rising, axis=-1)
    return q
