"""The positive pointwise mutual information (PPMI) of random walks on a network."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from bioaxes.embedding.panel_product import (
    WIDTH,
    Floats,
    SparseRows,
    multiply,
    sparse_rows,
    sparse_transpose,
    zero_panel,
)
from bioaxes.parallel import kernel, thread_map
from bioaxes.progress import WALKS, Progress, silent

WALK_STEPS = 10
# Some ratios are exactly 1 (in a star, all are), and must not turn into tiny entries.
_ROUNDING_NOISE = 1e-5


class SparsePanel(NamedTuple):
    """The non-zero entries of `WIDTH` columns, by their position in the flattened panel."""

    positions: NDArray[np.uint32]
    values: Floats


@dataclass(frozen=True)
class Ppmi:
    """The symmetric genes × genes matrix X, stored as sparse panels of columns.

    Rows and columns run by falling degree, which keeps the most used rows together in the
    cache. Gene g of the network is row `rows[g]`. The last panel is padded with zeros.
    """

    panels: list[SparsePanel]
    rows: NDArray[np.intp]

    @property
    def genes(self) -> int:
        """The number of rows, and of columns."""
        return len(self.rows)

    def squared_norm(self) -> float:
        """Sum the squares of all entries."""
        return float(sum(np.square(panel.values).sum(dtype=np.float64) for panel in self.panels))

    def times(self, factor: Floats) -> Floats:
        """Compute X @ factor, in time proportional to the factor's non-zero entries."""
        transposed = sparse_transpose(factor)

        def product_rows(stored: SparsePanel) -> Floats:
            # X is symmetric, so a panel of its columns gives the same rows of the product.
            panel, out = zero_panel(self.genes), zero_panel(factor.shape[1])
            _scatter(stored.positions, stored.values, panel.ravel())
            multiply(transposed, panel, out)
            return np.ascontiguousarray(out.T)

        return np.concatenate(list(thread_map(product_rows, self.panels)))[: self.genes]

    def toarray(self) -> Floats:
        """Expand X to a dense matrix in the network's gene order."""
        return self.times(np.eye(self.genes, dtype=np.float32))[np.ix_(self.rows, self.rows)]


def ppmi(adjacency: sparse.csr_array, *, progress: Progress = silent) -> Ppmi:
    """Compute X = max(0, ln(vol · mean((D⁻¹N)ʳ for r = 1..10) · D⁻¹)).

    The adjacency N is symmetric, 0/1 and connected, without self-loops. D holds its degrees
    and vol is their sum.
    """
    progress(WALKS, 0.0)
    degrees = adjacency.sum(axis=1)
    order = np.argsort(-degrees.astype(np.float64), kind="stable")
    degrees = degrees[order].astype(np.float64)
    ordered = adjacency[order][:, order]
    transition = sparse.csr_array(sparse.diags_array(1 / degrees) @ ordered).sorted_indices()
    step = sparse_rows(transition)
    column_scales = (degrees.sum() / WALK_STEPS / degrees).astype(np.float32)
    first_step = sparse.csc_array(transition * column_scales, dtype=np.float32)

    def panel_at(first: int) -> SparsePanel:
        columns = slice(first, first + WIDTH)
        return _positive_log(_walk(step, first_step[:, columns], column_scales[columns], first))

    firsts = range(0, len(order), WIDTH)
    panels = []
    for panel in thread_map(panel_at, firsts):
        panels.append(panel)
        progress(WALKS, len(panels) / len(firsts))
    return Ppmi(panels, np.argsort(order, kind="stable"))


def _walk(step: SparseRows, first_step: sparse.csc_array, scales: Floats, first: int) -> Floats:
    """Sum the powers of the transition matrix T on one panel, as T(I + T(I + ...))."""
    genes, width = first_step.shape
    current, following = zero_panel(genes), zero_panel(genes)
    entries = first_step.tocoo()
    current[entries.row, entries.col] = entries.data
    columns = np.arange(width)
    for _ in range(WALK_STEPS - 1):
        current[first + columns, columns] += scales
        multiply(step, current, following)
        current, following = following, current
    return current


def _positive_log(ratios: Floats) -> SparsePanel:
    positions = np.flatnonzero(ratios > 1 + _ROUNDING_NOISE)
    return SparsePanel(positions.astype(np.uint32), np.log(ratios.ravel()[positions]))


@kernel
def _scatter(positions: NDArray[np.uint32], values: Floats, out: Floats) -> None:
    for entry in range(len(positions)):
        out[positions[entry]] = values[entry]
