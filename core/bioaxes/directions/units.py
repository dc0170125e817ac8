"""Bringing expression to counts or TPM, on which SCMarker's thresholds were set."""

import math
from dataclasses import dataclass

import numpy as np

from bioaxes.arrays import Array, Sparse
from bioaxes.directions.matrix import LARGEST_VALUE, refuse
from bioaxes.directions.settings import Units

BASES = {"log": math.e, "log2": 2.0, "log10": 10.0}
LARGEST_LOG = 25
"""ln(1 + TPM) cannot pass 13.9, nor log2 pass 20; counts and TPM nearly always do."""
JUDGED_SAMPLES = 200
ROUNDING = 0.012
"""The relative error of a logarithm that was saved with two decimals."""
_ASSUMED = "assumed"


@dataclass(frozen=True)
class Scale:
    name: str
    """What the values are now."""
    account: str
    """What they were, and what was done."""
    is_guess: bool = False
    one_count: Array | None = None
    """If counts were recovered from normalised values: what one count was in each sample."""


def make_linear(expression: Sparse, units: Units, file: str) -> Scale:
    """Undo any logarithm of genes × samples, in place."""
    _refuse_negative(expression, file)
    judged = np.linspace(0, expression.shape[1] - 1, JUDGED_SAMPLES).astype(int)
    by_sample = expression[:, np.unique(judged)].T.tocsr()
    samples = [own for own in np.split(by_sample.data.astype(float), by_sample.indptr) if len(own)]
    data = expression.data
    if units in ("auto", "linear"):
        if np.array_equal(data, np.rint(data)):
            return Scale("counts", "whole numbers, used as counts")
        if units == "linear" or data.max() > LARGEST_LOG or _have_one_total(samples):
            return Scale("expression", "on a linear scale such as TPM, used as given")
    name, evidence = _find_logarithm(samples, units, float(data.max()))
    if float(data.max()) * math.log(BASES[name]) > math.log(LARGEST_VALUE):
        problem = f"its values reach {data.max():,.0f}, too high for {name}. Correct --units."
        raise refuse(file, problem, "units")
    data *= math.log(BASES[name])
    np.expm1(data, out=data)
    account = f"{name}(1 + x), {evidence}; the logarithm was undone"
    linear, one_count = _undone(samples, name), None
    if not _are_counts(linear):
        if not _are_scaled_counts(linear):
            return Scale("expression", account, is_guess=evidence.startswith(_ASSUMED))
        # A sample's smallest value is one count, whatever total it was scaled to.
        smallest = np.full(expression.shape[1], np.inf, np.float32)
        np.minimum.at(smallest, expression.indices, data)
        data /= smallest[expression.indices]
        account += ", and each sample's counts recovered"
        one_count = np.where(np.isfinite(smallest), smallest, np.median(smallest))
    np.rint(data, out=data)
    return Scale("counts", account, one_count=one_count)


def _refuse_negative(expression: Sparse, file: str) -> None:
    lowest = expression.data.min()
    if lowest >= 0:
        return
    means = expression.mean(axis=1)
    are_centred = np.median(np.abs(means)) < 0.15 * abs(expression).mean()
    what = "they look like z-scores" if are_centred else "they may be z-scores or log ratios"
    raise refuse(
        file,
        f"it has negative values (down to {lowest:.3g}): {what}. SCMarker calls a gene on at 2 "
        "counts or TPM, and eigengenes are not centred, so both need the levels that scaling "
        "removes. Give counts, TPM or log(1 + x); in an .h5ad, choose them with --layer.",
    )


def _find_logarithm(samples: list[Array], units: Units, largest: float) -> tuple[str, str]:
    if units != "auto":
        return units, "as stated"
    for fits, evidence in (
        (_are_counts, "as x is whole"),
        (_are_scaled_counts, "as x is a multiple of each sample's smallest"),
        (_have_one_total, "as x has the same total in every sample"),
    ):
        for name in BASES:
            if fits(_undone(samples, name)):
                return name, evidence
    name = "log" if largest <= math.log1p(1e6) else "log2"
    return name, f"{_ASSUMED} as no value passes {largest:.3g} (correct this with --units)"


def _undone(samples: list[Array], name: str) -> list[Array]:
    return [np.expm1(values * math.log(BASES[name])) for values in samples]


def _are_whole(values: Array) -> bool:
    """Tell whether values are whole, from the small ones: a rounded logarithm blurs large ones."""
    small = values[values < 12]
    near = (np.abs(small - np.rint(small)) <= ROUNDING * (1 + small)) & (small > 0.5)
    return bool(len(small) and near.mean() > 0.98)


def _are_counts(samples: list[Array]) -> bool:
    return bool(samples) and _are_whole(np.concatenate(samples))


def _are_scaled_counts(samples: list[Array]) -> bool:
    """Tell whether the values are single cells' counts, scaled.

    Such counts are mostly 1 and 2. In deep samples 1 is rare, and those stay normalised.
    """
    multiples = np.concatenate([values / values.min() for values in samples] or [[]])
    is_one = multiples < 1 + ROUNDING
    return _are_whole(multiples[~is_one]) and bool(is_one.mean() > 0.2)


def _have_one_total(samples: list[Array]) -> bool:
    totals = np.array([values.sum() for values in samples])
    return len(totals) > 1 and bool(totals.std() < 0.003 * totals.mean())
