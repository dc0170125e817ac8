"""Distances and densities in the network and in the ontology."""

import numpy as np

from bioaxes.arrays import Array, Sparse, row_sizes

UNREACHED = 255
_SOURCES_AT_ONCE = 512


def hops(adjacency: Sparse, sources: Array, targets: Array) -> Array:
    """Return the shortest path from each source to each target of an undirected graph.

    Each node holds one bit for each source, so one pass over the edges advances 512 searches.
    """
    linked = row_sizes(adjacency) > 0
    distances = np.full((len(sources), len(targets)), UNREACHED, np.uint8)
    for first in range(0, len(sources), _SOURCES_AT_ONCE):
        batch = sources[first : first + _SOURCES_AT_ONCE]
        start = np.zeros((adjacency.shape[0], _SOURCES_AT_ONCE), bool)
        start[batch, np.arange(len(batch))] = True
        seen = frontier = np.packbits(start, axis=1).view(np.uint64)
        for step in range(UNREACHED):
            if not frontier.any():
                break
            arrived = np.unpackbits(frontier[targets].view(np.uint8), axis=1)[:, : len(batch)]
            distances[first : first + len(batch)][arrived.T.astype(bool)] = step
            reached = np.zeros_like(seen)
            neighbours = frontier[adjacency.indices]
            reached[linked] = np.bitwise_or.reduceat(neighbours, adjacency.indptr[:-1][linked])
            frontier = reached & ~seen
            seen = seen | frontier
    return distances


def densities(adjacency: Sparse, gene_axis: Array, axes: int) -> Array:
    """Return the share of pairs that interact, for each axis with at least two genes."""
    own = np.repeat(gene_axis, row_sizes(adjacency))
    inside = np.bincount(own[(own >= 0) & (own == gene_axis[adjacency.indices])], minlength=axes)
    sizes = np.bincount(gene_axis[gene_axis >= 0], minlength=axes)
    return np.asarray(inside[sizes > 1] / (sizes * (sizes - 1))[sizes > 1])


def set_distances(distances: Array, sources: Array, first: Sparse, second: Sparse) -> Array:
    """Return the mean distance between different genes of each `first` and each `second` set.

    `distances` is sources × genes, and the sets are axes × genes. Empty sets give NaN.
    """
    sampled = first[:, sources].astype(np.float32)
    totals, pairs = (
        sampled @ (second.astype(np.float32) @ values.T.astype(np.float32)).T
        for values in (distances, distances > 0)
    )
    return np.asarray(totals / np.where(pairs > 0, pairs, np.nan))
