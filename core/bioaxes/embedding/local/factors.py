"""From groups of genes to X ≈ EBᵀ, in which each column of B is zero outside its group."""

import numpy as np
from scipy import sparse
from scipy.linalg import cholesky

from bioaxes.arrays import Sparse, entry_rows
from bioaxes.embedding.factorise import Factors
from bioaxes.embedding.local.affinity import affinity
from bioaxes.embedding.local.groups import find_groups
from bioaxes.embedding.loss import overlap
from bioaxes.embedding.updates import MIN_INDEPENDENCE, descend
from bioaxes.progress import EMBEDDING, Progress, silent

_SWEEPS = 8
_GENES_AT_ONCE = 2048
_SMALLEST_COORDINATE = 1 / 16
"""As a share of the gene's largest. Smaller ones are dropped, which keeps E sparse."""


def factorise_locally(
    network: Sparse, most: int | None = None, *, progress: Progress = silent
) -> Factors:
    """Embed a network, weighted or not, on its `most` strongest axes. Both factors are CSR.

    Axes come by falling strength. A network without any group of three genes gives none.
    """
    progress(EMBEDDING, 0)
    x = affinity(network)
    progress(EMBEDDING, 0.4)
    basis = local_basis(x, network)[:, :most]
    progress(EMBEDDING, 0.8)
    # A gene is as close to itself as to its closest partner.
    x = (x + sparse.diags_array(x.max(axis=1).toarray())).astype(np.float32)
    cosines, x_basis = (basis.T @ basis).toarray(order="C"), x @ basis
    blocks = []
    for first in range(0, x.shape[0], _GENES_AT_ONCE):
        slopes = x_basis[first : first + _GENES_AT_ONCE].toarray()
        rows = np.zeros_like(slopes)
        descend(rows, slopes, cosines, _SWEEPS)
        large = rows > _SMALLEST_COORDINATE * rows.max(axis=1, keepdims=True, initial=0)
        blocks.append(sparse.csr_array((rows[large], np.nonzero(large)), shape=rows.shape))
    embedding = sparse.vstack(blocks, format="csr")
    fitted = (embedding.T @ embedding).multiply(cosines).sum()
    explained = (2 * embedding.multiply(x_basis).sum() - fitted) / x.power(2).sum()
    progress(EMBEDDING, 1)
    return Factors(embedding, basis, float(1 - explained), overlap(cosines), rounds=0)


def local_basis(x: Sparse, network: Sparse) -> Sparse:
    """Return B, genes × axes: the groups at unit length, but for sums of stronger ones."""
    axes = find_groups(x, network)
    axes.data /= np.sqrt(axes.power(2).sum(axis=1))[entry_rows(axes)]
    # Each pivot squared is the share of an axis that lies outside the span of all before it.
    pivots = cholesky((axes @ axes.T).toarray() + 1e-6 * np.eye(axes.shape[0])).diagonal()
    return axes[pivots**2 >= MIN_INDEPENDENCE].T.tocsr().astype(np.float32)
