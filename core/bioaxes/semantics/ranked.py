"""Whether a set's genes lie higher or lower in a ranking than as many random genes do.

This is the competitive test of cameraPR (Wu and Smyth 2012) with two changes. Values are replaced
by the normal scores of their ranks, so that one extreme gene cannot carry a small set. The tail
comes from a saddlepoint approximation, not a normal curve, so that it holds when most genes tie.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import log_ndtr, ndtri

from bioaxes.arrays import Array, Sparse

CORRELATION = 0.01
"""Assumed between the genes of a set, as in camera. Without it, large sets pass on any drift."""
_BINS = 256
_TILTS = np.sinh(np.linspace(0.002, 5, 200))


class RankedTest(NamedTuple):
    size: Array
    """Each set's measured genes."""
    mean: Array
    """Their mean normal score: above 0 if the set lies high in the ranking."""
    log_p: Array
    """ln of the chance of a mean as far out on that side. Add ln 2 to test both sides."""


def normal_scores(values: Array) -> Array:
    """Return the normal quantile of each value's rank. Ties share their mean, and NaN stays."""
    measured = ~np.isnan(values)
    _, tie, counts = np.unique(values[measured], return_inverse=True, return_counts=True)
    quantiles = ndtri((np.arange(len(tie)) + 0.5) / max(len(tie), 1))
    scores = np.full(len(values), np.nan)
    if len(tie):
        scores[measured] = (np.add.reduceat(quantiles, np.cumsum(counts) - counts) / counts)[tie]
    return scores


def ranked_test(sets: Sparse, scores: Array, correlation: float = CORRELATION) -> RankedTest:
    """Test each row of sets × genes. `scores` are `normal_scores`, NaN where not measured."""
    measured = ~np.isnan(scores)
    size, sums = (sets @ np.column_stack([measured, np.where(measured, scores, 0)])).T
    mean, log_p, genes = sums / np.maximum(size, 1), np.zeros(len(size)), measured.sum()
    distinct = np.unique(scores[measured])
    if len(distinct) > 1:
        # Ties make sums move in steps. Half of the largest is given away, to be safe.
        step = np.diff(distinct).max()
        for side in 1, -1:
            at = np.flatnonzero((side * sums > step / 2) & (size < genes))
            inside, outside = size[at], genes - size[at]
            variance = (1 + (inside - 1) * correlation) / inside + 1 / outside
            log_p[at] = _log_tail(
                side * scores[measured],
                (side * sums[at] - step / 2) / inside,
                draws=(genes / outside) ** 2 / variance,
            )
    return RankedTest(size.astype(int), mean, log_p)


def _log_tail(scores: Array, means: Array, draws: Array) -> Array:
    """Return ln P(the mean of so many independent draws ≥ `means`), by Barndorff-Nielsen's r*.

    All sets draw from the same scores, so the saddlepoint is solved once, on a grid of tilts.
    """
    bins = np.rint((scores - scores.min()) / np.ptp(scores) * _BINS).astype(int)
    counts = np.bincount(bins)
    levels, counts = np.bincount(bins, scores)[counts > 0] / counts[counts > 0], counts[counts > 0]
    weights = counts / len(scores) * np.exp(_TILTS[:, None] * (levels - levels[-1]))
    totals = weights.sum(axis=1)
    tilted = weights @ levels / totals
    variance = (weights * (levels - tilted[:, None]) ** 2).sum(axis=1) / totals
    root = np.sqrt(2 * np.maximum(_TILTS * (tilted - levels[-1]) - np.log(totals), 1e-30))
    skew = np.log(_TILTS * np.sqrt(np.maximum(variance, 1e-30)) / root) / root
    deviate = np.sqrt(draws) * np.interp(means, tilted, root)
    approximate = log_ndtr(-deviate - np.interp(means, tilted, skew) / np.sqrt(draws))
    # r* fails next to the highest score, where Chernoff's bound becomes exact.
    return np.asarray(np.minimum(approximate, -(deviate**2) / 2))
