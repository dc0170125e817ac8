"""Sequencing depth: measuring it, and taking it out of the expression."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.arrays import Array, Sparse
from bioaxes.data.table_rows import plain
from bioaxes.directions.settings import Normalise
from bioaxes.directions.units import Scale

TOTAL = 10_000
_TOTAL_LABELS = "totalcounts", "ncounts", "ncountrna", "numi"
"""What scanpy and Seurat call a cell's total, before genes were filtered."""
PANEL_SHARE = 0.9
"""A matrix with less of the stated totals than this has been cut down to some genes."""
WHOLE_SHARE = 0.3
"""Estimated counts, as from RSEM or alevin, are whole more often than this. TPM are not."""
TRANSCRIPTOME, UNEVEN = 5000, 2
"""With this many genes, totals that differ more than this many times were never normalised."""


@dataclass(frozen=True)
class Depth:
    totals: Array
    """Each sample's depth, up to a common factor."""
    factors: Array
    """What each sample's values are multiplied by."""
    account: str


def find_depth(expression: Sparse, scale: Scale, labels: pd.DataFrame, how: Normalise) -> Depth:
    """Decide how to normalise genes × samples. The user's own normalisation is kept."""
    totals, source = np.asarray(expression.sum(axis=0), float), "total"
    if scale.one_count is not None and how != "totals":
        totals = 1 / scale.one_count.astype(float)
        if how == "auto":
            return Depth(totals, scale.one_count, "normalised as in the file")
    elif stated := _stated_totals(totals, labels):
        totals, source = labels[stated].to_numpy(float), stated
    ones = np.ones(len(totals), np.float32)
    if how == "none":
        return Depth(totals, ones, "not normalised (--normalise)")
    if how == "auto" and scale.name != "counts" and not _carries_depth(expression, totals):
        return Depth(totals, ones, "taken as normalised already (correct this with --normalise)")
    account = f"divided by each sample's {source}, and scaled to {TOTAL:,}"
    return Depth(totals, by_totals(totals), account)


def by_totals(totals: Array) -> Array:
    factors = np.divide(TOTAL, totals, out=np.ones(len(totals)), where=totals > 0)
    return np.asarray(factors, np.float32)


def normalised(expression: Sparse, factors: Array | None) -> Sparse:
    """Return genes × samples (CSR), with each sample multiplied by its factor."""
    if factors is None:
        return expression
    values = factors[expression.indices]
    values *= expression.data
    return sparse.csr_array((values, expression.indices, expression.indptr), shape=expression.shape)


def depth_direction(totals: Array, points: Array) -> tuple[Array, float] | None:
    """Return the unit direction in which depth rises most and its r, unless depth is even."""
    if totals.std() <= 0.01 * totals.mean():
        return None
    centred, deviations = points - points.mean(axis=0), totals - totals.mean()
    slopes = np.linalg.lstsq(centred, deviations)[0]
    r = np.linalg.norm(centred @ slopes) / np.linalg.norm(deviations)
    return (slopes / np.linalg.norm(slopes), float(r)) if r > 0 else None


def _stated_totals(totals: Array, labels: pd.DataFrame) -> str:
    """Name the label with the true totals, if the matrix holds only some of the genes."""
    for name, stated in labels.select_dtypes("number").items():
        is_total = plain(str(name)) in _TOTAL_LABELS and (stated >= totals - 0.5).all()
        if is_total and totals.sum() < PANEL_SHARE * stated.sum():
            return str(name)
    return ""


def _carries_depth(expression: Sparse, totals: Array) -> bool:
    """Tell whether values with fractions are counts all the same: estimated, or corrected."""
    some = expression.data[:: max(expression.nnz // 100_000, 1)]
    low, high = np.percentile(totals, [5, 95])
    is_uneven = expression.shape[0] >= TRANSCRIPTOME and high > UNEVEN * low
    return bool(is_uneven or (some == np.rint(some)).mean() > WHOLE_SHARE)
