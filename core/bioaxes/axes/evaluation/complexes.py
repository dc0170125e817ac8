"""How many known complexes some modules recover: a run's axes, or Leiden's clusters."""

import random

import numpy as np
from scipy import sparse

from bioaxes.arrays import Array, Sparse, entry_rows, incidence, row_sizes
from bioaxes.data.naming_sets import NamingSets

SMALLEST_COMPLEX, LARGEST_COMPONENT = 4, 200
FEWEST_SHARED, LEAST_F1, SAME_COMPLEX = 3, 0.5, 0.5
RESOLUTIONS = {
    False: (0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.9),
    True: (0.01, 0.02, 0.05, 0.1, 0.2, 0.3),
}
"""Those tried for Leiden, without and with weights."""


def components(naming: NamingSets) -> Sparse:
    """Return GO's cellular components that are small enough to be machines, as sets × genes."""
    return naming.genes[component_rows(naming)]


def component_rows(naming: NamingSets, source: str = "GO CC") -> Array:
    is_small = row_sizes(naming.genes) <= LARGEST_COMPONENT
    return np.flatnonzero(is_small & (naming.sets["source"] == source).to_numpy())


def distinct_complexes(known: Sparse) -> Sparse:
    return known[distinct_rows(known)].astype(np.int32)


def distinct_rows(known: Sparse) -> Array:
    """From the largest down, list each set that is large enough and unlike those listed."""
    rows = np.argsort(-row_sizes(known), kind="stable")
    rows = rows[row_sizes(known)[rows] >= SMALLEST_COMPLEX]
    known = known[rows].astype(np.int32)
    sizes, shared = row_sizes(known), known @ known.T
    first, second = entry_rows(shared), shared.indices
    is_twin = shared.data >= SAME_COMPLEX * (sizes[first] + sizes[second] - shared.data)
    kept, later = np.ones(len(sizes), bool), is_twin & (second > first)
    for larger, smaller in zip(first[later], second[later], strict=True):
        kept[smaller] &= not kept[larger]
    return np.asarray(rows[kept])


def best_matches(modules: Sparse, complexes: Sparse) -> tuple[Array, Array, Array]:
    """Return for each complex its best module, the genes that they share, and their F1.

    Of modules that tie, the first is taken. A complex that shares fewer than three genes with each
    module gets 0 for all. F1 is rounded down, so that it never crosses a threshold.
    """
    shared = (modules.astype(bool).astype(np.int32) @ complexes.T).tocoo()
    enough = shared.data >= FEWEST_SHARED
    module, known, both = (part[enough].astype(int) for part in (*shared.coords, shared.data))
    thousandths = 2000 * both // (row_sizes(modules)[module] + row_sizes(complexes)[known])
    order = np.lexsort((module, -thousandths, known))
    best = order[np.unique(known[order], return_index=True)[1]]
    found = np.zeros((3, complexes.shape[0]), int)
    found[:, known[best]] = module[best], both[best], thousandths[best]
    return found[0], found[1], found[2] / 1000


def recovered(modules: Sparse, complexes: Sparse) -> int:
    """Count the complexes that share three genes with some module, at an F1 of 0.5 or more."""
    return int(np.count_nonzero(best_matches(modules, complexes)[2] >= LEAST_F1))


def leiden(adjacency: Sparse, *, weighted: bool) -> dict[float, Sparse]:
    """Return clusters × genes at each resolution of igraph's Leiden, by the constant Potts model.

    The weights are the cosines between the closed neighbourhoods of an edge's two genes.
    """
    import igraph

    edges, genes = sparse.triu(adjacency, format="coo"), adjacency.shape[0]
    graph, weights = igraph.Graph(genes, np.column_stack(edges.coords).tolist()), None
    if weighted:
        weights = graph.similarity_jaccard(pairs=graph.get_edgelist(), loops=True)
        closed = row_sizes(adjacency) + 1.0
        own, other = closed[edges.row], closed[edges.col]
        shared = np.multiply(weights, own + other) / np.add(weights, 1)
        weights = (shared / np.sqrt(own * other)).tolist()
    clusterings = {}
    for resolution in RESOLUTIONS[weighted]:
        igraph.set_random_number_generator(random.Random(0))
        labels = graph.community_leiden("CPM", weights=weights, resolution=resolution).membership
        clusterings[resolution] = incidence(labels, np.arange(genes), (max(labels) + 1, genes))
    return clusterings
