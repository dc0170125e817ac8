"""What the factors say before any term is attached: genes' axes, and which axes are alike."""

import numpy as np
from scipy import sparse

from bioaxes.arrays import Array, Arrays, Matrix, Sparse, dense, entry_rows, pack, unpack
from bioaxes.bundle import Bundle

NEIGHBOURS = 6
FAR_OUT = 1 / 3
"""A gene lies far out on the axes where it has this share of its largest coordinate."""


def factor_file(name: str, matrix: Matrix) -> dict[str, object]:
    """Prepare the 'embedding' or the 'basis' for `encode`."""
    if sparse.issparse(matrix):
        return {f"{name}.npz": pack(name, matrix)}
    return {f"{name}.parquet": matrix}


def stored_factor(bundle: Bundle, name: str) -> Matrix:
    """Read it again: CSR if the method is local, and otherwise dense."""
    if f"{name}.npz" in bundle.files:
        return unpack(name, bundle.arrays(f"{name}.npz"))
    return bundle.matrix(f"{name}.parquet")


def inverse_gram(basis: Matrix) -> Array:
    """Return pinv(BᵀB), which turns sums over the basis into coordinates."""
    basis = basis.astype(np.float64)
    if sparse.issparse(basis):  # Local axes are independent, and this is quicker.
        return np.asarray(np.linalg.inv(dense(basis.T @ basis)))
    return np.asarray(np.linalg.pinv(basis.T @ basis, hermitian=True))


def gene_axes(embedding: Matrix, basis: Matrix) -> tuple[Array, Array]:
    """Return each gene's axis (-1 if at the origin), and its coordinate there.

    That is its largest coordinate. A member of local axes chooses among those.
    """
    if not sparse.issparse(embedding):
        axis = np.where(embedding.any(axis=1), embedding.argmax(axis=1), -1)
        return axis.astype(np.int32), embedding.max(axis=1)
    preferred = embedding + basis.astype(bool) * (embedding.max() + np.float64(1))
    axis = np.asarray(preferred.argmax(axis=1))
    loading = np.asarray(embedding[np.arange(len(axis)), axis])
    return np.where(np.diff(preferred.indptr) > 0, axis, -1).astype(np.int32), loading


def directions(coordinates: Sparse) -> Sparse:
    """Return each gene's cosine with each axis, where that is positive."""
    cosines, lengths = coordinates.copy(), np.sqrt(coordinates.power(2).sum(axis=1))
    cosines.data = np.maximum(cosines.data / lengths[entry_rows(cosines)], 0)
    cosines.eliminate_zeros()
    return cosines


def geometry(embedding: Matrix, basis: Matrix, *, seed: int) -> Arrays:
    """Return each gene's `axis` and `loading`; each axis's `neighbours`, their `cosines`, and its
    `position` on a map."""
    from bioaxes.axes.placement import place_axes  # Numba would slow every page.

    axis, loading = gene_axes(embedding, basis)
    products = dense(embedding.T @ embedding)
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-30))
    cosines = products / np.outer(lengths, lengths)
    np.fill_diagonal(cosines, -np.inf)
    neighbours = np.argsort(-cosines, axis=1, kind="stable")[:, : min(NEIGHBOURS, len(cosines) - 1)]
    closest = np.take_along_axis(cosines, neighbours, axis=1)
    return {
        "axis": axis,
        "loading": loading,
        "neighbours": neighbours.astype(np.int32),
        "cosines": closest,
        "position": place_axes(neighbours, closest, seed),
    }
