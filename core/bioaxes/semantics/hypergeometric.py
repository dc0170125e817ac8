"""The exact chance that two sets of genes overlap as much as they do."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln

from bioaxes.arrays import Array


def log_tail(shared: ArrayLike, size: ArrayLike, drawn: ArrayLike, total: ArrayLike) -> Array:
    """Return ln of the chance that `drawn` of `total` genes include `shared` or more of `size`.

    The arguments are counts, and broadcast. This is `scipy.stats.hypergeom.logsf(shared - 1,
    total, size, drawn)`, which loops in Python and takes a second to import.
    """
    counts = np.broadcast_arrays(*map(np.asarray, (shared, size, drawn, total)))
    log_p = np.zeros(counts[0].shape)
    # Most pairs of sets share nothing. Their chance is 1, and needs no work.
    some = counts[0] > 0
    k, size, drawn, total = (count[some].astype(float) for count in counts)
    # The series is short only where its parts fall. So below the mean, take 1 minus the chance
    # of fewer, which is the chance that more of the drawn genes lie outside the set.
    is_low = k * total <= size * drawn
    tail = _falling_tail(
        np.where(is_low, drawn - k + 1, k), np.where(is_low, total - size, size), drawn, total
    )
    tail[is_low] = np.log1p(-np.exp(tail[is_low]))
    log_p[some] = np.minimum(tail, 0)
    return log_p


def _falling_tail(shared: Array, size: Array, drawn: Array, total: Array) -> Array:
    """Sum the tail from above the mean, each part as a multiple of the first."""
    log_p = np.full(len(shared), -np.inf)
    at = np.flatnonzero(shared <= np.minimum(size, drawn))
    shared, size, drawn, total = shared[at], size[at], drawn[at], total[at]
    log_p[at] = _log_choose(size, shared) + _log_choose(total - size, drawn - shared)
    log_p[at] -= _log_choose(total, drawn)
    sums, neither = np.ones(len(at)), total - size - drawn
    part: Array = np.ones(len(at))
    unfinished: Array = np.arange(len(at))
    while len(unfinished):
        part *= (size - shared) * (drawn - shared) / ((shared + 1) * (neither + shared + 1))
        sums[unfinished] += part
        counts = part > 1e-17
        unfinished, part, shared, size, drawn, neither = (
            values[counts] for values in (unfinished, part, shared + 1, size, drawn, neither)
        )
    log_p[at] += np.log(sums)
    return log_p


def _log_choose(n: Array, k: Array) -> Array:
    return np.asarray(gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1))
