"""How likely two genes are to work in one machine, judged by the partners that they share."""

import numpy as np
from scipy import sparse

from bioaxes.arrays import Array, Sparse, entry_rows, row_sizes
from bioaxes.parallel import kernel

STRONGEST_PAIRS = 30
"""Each gene keeps this many pairs, so memory is linear in the genes."""
UNSEEN_PARTNERS = 10
"""Added to each degree, or two barely studied genes would be as close as two core subunits."""
LARGEST_GO_BETWEEN = 50
"""Genes without an edge are paired only through partners of at most this degree."""
WEAKEST_UNLINKED = 0.015
FULL_WEIGHT_QUANTILE = 0.9
STEPS = 2**14
"""Affinities are multiples of 1/STEPS. Their sums are then exact, on every processor alike."""


def affinity(network: Sparse) -> Sparse:
    """Return X, genes × genes, symmetric, with each gene's strongest pairs only.

    With s the number of shared partners and d a gene's degree plus `UNSEEN_PARTNERS`, an edge has
    (s + 1) / √(dᵢdⱼ). A pair without an edge has Σ 2/√(degree of the shared partner) / √(dᵢdⱼ),
    which finds machines in networks with few triangles. A weighted edge counts by its weight.
    """
    edges = _relative_weights(network)
    degrees = row_sizes(edges)
    scale = (edges.power(2).sum(axis=1) + UNSEEN_PARTNERS) ** -0.5
    starts, partners = edges.indptr.astype(np.int64), edges.indices.astype(np.int32)
    rows = entry_rows(edges)

    # Each edge is counted at its end of higher degree, which walks the shorter list of partners.
    counted = degrees[rows] * len(degrees) + rows > degrees[partners] * len(degrees) + partners
    shared = np.zeros(edges.nnz)
    _count_shared(starts, partners, edges.data, counted, shared, np.zeros(len(degrees)))
    half = sparse.csr_array(((shared + edges.data) * counted, partners, starts), shape=edges.shape)
    linked = (half + half.T).tocsr().sorted_indices()
    linked.data = _rounded(linked.data * edges.data * (scale[rows] * scale[partners]))

    vote = np.where(degrees <= LARGEST_GO_BETWEEN, 2 / np.sqrt(np.maximum(degrees, 1)), 0)
    others = np.zeros((len(degrees), STRONGEST_PAIRS), np.int32)
    values = np.zeros(others.shape)
    scratch = np.zeros(len(degrees)), np.zeros(len(degrees) + 1, np.int32)
    _strongest(starts, partners, edges.data, linked.data, vote, scale, others, values, *scratch)
    values = _rounded(values)
    owners = np.repeat(np.arange(len(degrees), dtype=np.int32), STRONGEST_PAIRS)
    strongest = sparse.csr_array((values.ravel(), (owners, others.ravel())), shape=edges.shape)
    # Edges that tie with a gene's last pair stay too, so that a large clique stays whole.
    linked.data *= linked.data >= values[rows, -1]
    kept = strongest.maximum(linked)
    return kept.maximum(kept.T).tocsr().sorted_indices()


def _relative_weights(network: Sparse) -> Sparse:
    """Bring weights of any scale to 0–1. The heaviest tenth count fully, so no outlier rules."""
    edges = network.astype(np.float64).sorted_indices()
    full = np.quantile(edges.data, FULL_WEIGHT_QUANTILE) if edges.nnz else 1
    edges.data = np.clip(np.rint(256 * edges.data / full), 1, 256) / 256
    return edges


def _rounded(values: Array) -> Array:
    return np.asarray(np.rint(values * STEPS) / STEPS)


@kernel
def _count_shared(
    starts: Array, partners: Array, weights: Array, counted: Array, shared: Array, own: Array
) -> None:
    """Fill in the shared partners of the `counted` edges. `own` is zeroed room for one row."""
    for gene in range(len(own)):
        for edge in range(starts[gene], starts[gene + 1]):
            own[partners[edge]] = weights[edge]
        for edge in range(starts[gene], starts[gene + 1]):
            if counted[edge]:
                total = 0.0
                for onward in range(starts[partners[edge]], starts[partners[edge] + 1]):
                    total += own[np.uint32(partners[onward])] * weights[onward]
                shared[edge] = total
        for edge in range(starts[gene], starts[gene + 1]):
            own[partners[edge]] = 0


@kernel
def _strongest(
    starts: Array,
    partners: Array,
    weights: Array,
    linked: Array,
    vote: Array,
    scale: Array,
    others: Array,
    values: Array,
    pull: Array,
    reached: Array,
) -> None:
    """Fill in each gene's strongest pairs, in falling order. `pull` and `reached` are scratch."""
    for gene in range(len(scale)):
        count = 0
        for edge in range(starts[gene], starts[gene + 1]):
            between = partners[edge]
            if vote[between] > 0:
                for onward in range(starts[between], starts[between + 1]):
                    other = partners[onward]
                    reached[count] = other
                    count += pull[other] == 0 and other != gene
                    pull[other] += vote[between] * weights[edge] * weights[onward]
        for place in range(count):
            value = pull[reached[place]] * (scale[gene] * scale[reached[place]])
            pull[reached[place]] = value if value > WEAKEST_UNLINKED else -1
        pull[gene] = 0
        for edge in range(starts[gene], starts[gene + 1]):
            other = partners[edge]
            reached[count] = other
            count += pull[other] == 0
            pull[other] = max(pull[other], linked[edge])
        for place in range(count):
            other = reached[place]
            value, rank = pull[other], STRONGEST_PAIRS - 1
            pull[other] = 0
            if value > values[gene, rank]:
                while rank > 0 and value > values[gene, rank - 1]:
                    values[gene, rank] = values[gene, rank - 1]
                    others[gene, rank] = others[gene, rank - 1]
                    rank -= 1
                values[gene, rank], others[gene, rank] = value, other
