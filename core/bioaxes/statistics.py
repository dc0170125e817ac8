"""Small statistics that several lenses use."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlogy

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


def tail_log_p(shared: ArrayLike, size: ArrayLike, drawn: ArrayLike, total: int) -> Array:
    """Bound ln of the chance that `drawn` genes include `shared` of a set's (Hoeffding 1963).

    It is quick and never too small, and serves to rank sets.
    """
    found, usual = np.divide(shared, drawn), np.minimum(np.divide(size, total), 1 - 1e-12)
    surprise = xlogy(found, found / usual) + xlogy(1 - found, (1 - found) / (1 - usual))
    return np.where(found > usual, -np.multiply(drawn, surprise), 0)
