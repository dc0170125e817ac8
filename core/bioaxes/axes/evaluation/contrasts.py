"""Testing a measure against its reference, and against shuffled genes.

Each axis gives one value, since pairs of terms are not independent. Each test is of the very means
that are reported: a test of ranks can point the other way, as it does where most values are 0.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtr

from bioaxes.arrays import Array
from bioaxes.axes.evaluation_result import Contrast, Measure

FEWEST_AXES = 3
_ROUNDING = 1e-6
"""Added to standard errors, so that values which differ only by rounding are not told apart."""


class Sample(NamedTuple):
    """A measure's value on each axis (NaN for none), and what each is compared with."""

    against: str
    higher_is_better: bool
    values: Array
    reference: Array | float


def compared(name: str, real: Sample, shuffled: Sample) -> Measure:
    sign, own, other = 1 if real.higher_is_better else -1, _pairs(real), _pairs(shuffled)
    p = None
    if min(len(own), len(other)) >= FEWEST_AXES:
        # A better value alone may come with a reference that is better by as much.
        tested = (own[:, 0], other[:, 0]), (_leads(own), _leads(other))
        p = max(_welch_p(sign * first, sign * second) for first, second in tested)
    return Measure(
        name=name,
        against=real.against,
        higher_is_better=real.higher_is_better,
        real=_contrast(own, sign),
        shuffled=_contrast(other, sign),
        p=p,
    )


def _pairs(sample: Sample) -> Array:
    """Return a row of value and reference for each axis that has both."""
    pairs = np.column_stack(np.broadcast_arrays(sample.values, sample.reference)).astype(float)
    return np.asarray(pairs[~np.isnan(pairs).any(axis=1)])


def _leads(pairs: Array) -> Array:
    return np.asarray(pairs[:, 0] - pairs[:, 1])


def _contrast(pairs: Array, sign: int) -> Contrast | None:
    if len(pairs) < FEWEST_AXES:
        return None
    leads, (value, reference) = sign * _leads(pairs), pairs.mean(axis=0)
    p = _upper_tail(leads.mean(), _variance_of_mean(leads), len(leads) - 1)
    return Contrast(value=value, reference=reference, p=p, axes=len(pairs))


def _welch_p(first: Array, second: Array) -> float:
    own, other = _variance_of_mean(first), _variance_of_mean(second)
    freedom = (own + other) ** 2 / (own**2 / (len(first) - 1) + other**2 / (len(second) - 1))
    return _upper_tail(first.mean() - second.mean(), own + other, freedom)


def _variance_of_mean(values: Array) -> float:
    return float(values.var(ddof=1) / len(values) + _ROUNDING**2)


def _upper_tail(difference: float, variance: float, freedom: float) -> float:
    return float(stdtr(freedom, -difference / np.sqrt(variance)))
