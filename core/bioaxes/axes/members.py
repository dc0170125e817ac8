"""Each axis's members: the genes that make it a machine. Its other genes are only near it."""

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.arrays import Array, Matrix, Sparse, entry_rows, incidence, row_members, row_sizes

MEMBERS_FILE = "members.npz"
LARGEST_CORE = 200
FEWEST_MEMBERS = 3
NESTED_SHARE = 0.8
"""An axis lies inside a larger one that holds this share of its members."""


def find_members(network: Sparse, basis: Matrix, gene_axis: Array, loading: Array) -> Sparse:
    """Return axes × genes. The leading member of each axis has the weight 1."""
    if sparse.issparse(basis):  # A local axis is zero outside its members.
        found = sparse.csr_array(basis.T)
    else:
        found = _dense_cores(network, basis, gene_axis, loading)
    found.data = (found.data / found.max(axis=1).toarray()[entry_rows(found)]).round(3)
    return found.astype(np.float32).sorted_indices()


def own_genes(membership: Sparse, gene_axis: Array, method: str) -> Sparse:
    """Return axes × genes: the genes that an axis's terms and keywords are counted on.

    The paper's methods take the genes by their largest coordinate. Local axes overlap, so they
    take their members.
    """
    if method == "local":
        return membership.astype(bool)
    genes = np.flatnonzero(gene_axis >= 0)
    return incidence(gene_axis[genes], genes, membership.shape)


def ranked_members(membership: Sparse, axis: int) -> Array:
    weights = membership.data[membership.indptr[axis] : membership.indptr[axis + 1]]
    return np.asarray(row_members(membership, axis)[np.argsort(-weights, kind="stable")])


def member_columns(membership: Sparse, adjacency: Sparse) -> pd.DataFrame:
    """Return by axis its `members`, the share of their pairs that interact, and its outer axis."""
    holds, sizes = membership.astype(bool).astype(np.int32), row_sizes(membership)
    edges = (holds @ adjacency).multiply(holds).sum(axis=1)
    shared = (holds @ holds.T).tocoo()
    pairs = pd.DataFrame({"axis": shared.row, "outer": shared.col, "size": sizes[shared.col]})
    is_inside = (shared.data >= NESTED_SHARE * sizes[shared.row]) & (
        sizes[shared.col] > sizes[shared.row]
    )
    closest = pairs[is_inside].sort_values(["size", "outer"], kind="stable").drop_duplicates("axis")
    table = pd.DataFrame({"members": sizes, "density": edges / np.maximum(sizes * (sizes - 1), 1)})
    return table.assign(inside=closest.set_index("axis")["outer"].astype("Int64"))


def _dense_cores(network: Sparse, basis: Array, gene_axis: Array, loading: Array) -> Sparse:
    from bioaxes.embedding.local.affinity import affinity  # Numba would slow every page.

    x, by_loading = affinity(network), np.argsort(-loading, kind="stable")
    cores = []
    for axis in range(basis.shape[1]):
        genes = by_loading[gene_axis[by_loading] == axis][:LARGEST_CORE]
        core, weights = _densest(x[genes][:, genes].toarray())
        if not len(core):  # Its genes share no partner, or lie still farther out on a twin axis.
            if len(genes) < FEWEST_MEMBERS:
                genes = np.argsort(-np.abs(basis[:, axis]), kind="stable")
            core, weights = np.arange(FEWEST_MEMBERS), 1 - np.arange(FEWEST_MEMBERS) / 100
        cores.append(sparse.csr_array((weights, genes[core], [0, len(core)]), (1, len(basis))))
    return sparse.vstack(cores, format="csr")


def _densest(x: Array) -> tuple[Array, Array]:
    """Peel off the most loosely tied gene, again and again. Return the strongest group on the way.

    The group's genes come with their summed affinity to the others.
    """
    from bioaxes.embedding.local.groups import strength

    genes, sums = np.arange(len(x)), x.sum(axis=1)
    best, core = 0.0, (genes[:0], sums[:0])
    while (size := len(genes)) >= FEWEST_MEMBERS:
        value = float(strength(sums.sum() / (size * (size - 1)), np.array(size)))
        if value > best and sums.min() > 0:
            best, core = value, (genes, sums)
        loosest = size - 1 - sums[::-1].argmin()
        stay = np.arange(size) != loosest
        genes, sums = genes[stay], sums[stay] - x[genes[loosest], genes[stay]]
    return core
