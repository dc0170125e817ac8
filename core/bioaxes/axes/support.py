"""Which axes are real. Shuffled genes also collect terms, so having terms proves little."""

import numpy as np

from bioaxes.arrays import Array

SHUFFLES = 100
SUPPORTED_Q = 0.05
SUPPORTED, CHANCE_LEVEL, NO_TERMS = VERDICTS = "supported", "chance level", "no terms"


def support_q(scores: Array, chance: Array) -> Array:
    """Return each axis's empirical false discovery rate; NaN scores (no terms) stay NaN.

    `scores` holds each axis's smallest ln p, and `chance` the same for shuffles × axes. At each
    score, the rate is how many axes do as well in a shuffle over how many really do.
    """
    order = np.argsort(scores, kind="stable")[: np.count_nonzero(~np.isnan(scores))]
    ranked = scores[order].astype(np.float32)
    by_chance = np.searchsorted(np.sort(chance, axis=None), ranked, side="right")
    really = np.searchsorted(ranked, ranked, side="right")
    rates = np.minimum((by_chance + 1) / (len(chance) + 1) / really, 1)
    q = np.full(len(scores), np.nan)
    q[order] = np.minimum.accumulate(rates[::-1])[::-1]
    return q


def verdicts(q: Array) -> Array:
    return np.select([np.isnan(q), q <= SUPPORTED_Q], [NO_TERMS, SUPPORTED], CHANCE_LEVEL)
