"""The two halves of a round: improve E with B fixed, and B with E fixed."""

import numpy as np
from scipy.linalg import lapack

from bioaxes.embedding.panel_product import TINY, Floats
from bioaxes.embedding.ppmi import Ppmi
from bioaxes.parallel import kernel, thread_map

_ROWS_PER_TASK = 256
_BASIS_SWEEPS = 3
_LARGE_ENTRIES_PER_GENE = 12
# An axis must have this share of its squared length outside the span of the others.
MIN_INDEPENDENCE = 0.05


def update_embedding(embedding: Floats, x_basis: Floats, cosines: Floats, sweeps: int) -> None:
    """Lower ‖X − EBᵀ‖² over E, in place, given XB and the cosines BᵀB."""
    descend(embedding, x_basis - embedding @ cosines, cosines, sweeps)


def update_basis(basis: Floats, x: Ppmi, embedding: Floats, repulsion: Floats) -> None:
    """Lower ‖X − EBᵀ‖² + Σ repulsion[k, l] · min(‖Eₖ‖, ‖Eₗ‖)² · BₖᵀBₗ over B, in place.

    The sum runs over k ≠ l. Scaling by the lighter axis keeps heavy axes from crushing it.
    """
    gram = embedding.T @ embedding
    penalty = repulsion * np.minimum.outer(gram.diagonal(), gram.diagonal())
    np.fill_diagonal(penalty, 0)
    # The fit's slope is (X − BEᵀ)E. The small entries of E cost the most and barely move it.
    large = _large_entries(embedding)
    slopes = x.times(large)
    slopes -= basis @ (embedding.T @ large + penalty)
    descend(basis, slopes, gram + penalty, _BASIS_SWEEPS)


def normalise_axes(basis: Floats) -> Floats:
    """Scale the axes to unit length and replace redundant ones, in place. Return BᵀB."""
    basis /= np.maximum(np.sqrt(np.einsum("ij,ij->j", basis, basis)), TINY)
    cosines = basis.T @ basis
    _, pivots, rank, _ = lapack.spstrf(cosines, tol=MIN_INDEPENDENCE)
    if rank == len(cosines):
        return cosines
    _restart_axes(basis, kept=list(pivots[:rank] - 1), redundant=list(pivots[rank:] - 1))
    return basis.T @ basis


def _restart_axes(basis: Floats, kept: list[int], redundant: list[int]) -> None:
    """Give each redundant axis the single gene that lies farthest from the other axes' span."""
    span = np.zeros(basis.shape)
    span[:, : len(kept)] = np.linalg.qr(basis[:, kept])[0]
    covered = np.square(span).sum(axis=1)
    for column, axis in enumerate(redundant, start=len(kept)):
        gene = covered.argmin()
        basis[:, axis] = 0
        basis[gene, axis] = 1
        added = basis[:, axis] - span @ span[gene]
        span[:, column] = added / np.linalg.norm(added)
        covered += span[:, column] ** 2


def _large_entries(embedding: Floats) -> Floats:
    """Zero all but the largest entries, leaving about `_LARGE_ENTRIES_PER_GENE` for each gene."""
    small_share = 1 - _LARGE_ENTRIES_PER_GENE / embedding.shape[1]
    if small_share <= 0:
        return embedding
    # A thousand genes are enough to place the cut.
    sample = embedding[:: 1 + len(embedding) // 1000]
    large: Floats = embedding * (embedding >= np.quantile(sample, small_share))
    return large


def descend(rows: Floats, slopes: Floats, curvature: Floats, sweeps: int) -> None:
    """Move each row by a step s that lowers s·curvature·s − 2s·slope and keeps the row ≥ 0.

    Rows and slopes change in place. No row depends on another, so thread order cannot matter.
    """

    def descend_from(first: int) -> None:
        task = slice(first, first + _ROWS_PER_TASK)
        _coordinate_descent(rows[task], slopes[task], curvature, sweeps)

    list(thread_map(descend_from, range(0, len(rows), _ROWS_PER_TASK)))


@kernel
def _coordinate_descent(rows: Floats, slopes: Floats, curvature: Floats, sweeps: int) -> None:
    dimensions = len(curvature)
    for row in range(len(rows)):
        for _ in range(sweeps):
            for axis in range(dimensions):
                value, slope = rows[row, axis], slopes[row, axis]
                # Most entries are zero and stay so, which costs nothing.
                if (value > 0 or slope > 0) and curvature[axis, axis] > TINY:
                    step = max(-value, slope / curvature[axis, axis])
                    rows[row, axis] = value + step
                    for other in range(dimensions):
                        slopes[row, other] -= step * curvature[axis, other]
