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


def densities(adjacency: Sparse, sets: Sparse) -> Array:
    """Return the share of each set's pairs of genes that interact, or NaN if it has no pair."""
    holds, sizes = sets.astype(np.int32), row_sizes(sets)
    edges = (holds @ adjacency).multiply(holds).sum(axis=1)
    return np.asarray(edges / np.where(sizes > 1, sizes * (sizes - 1), np.nan))


class SetDistances:
    """Mean shortest paths between sets of genes, measured from some of the genes."""

    def __init__(self, adjacency: Sparse, sources: Array) -> None:
        steps = hops(adjacency, sources, np.arange(adjacency.shape[0]))
        steps[steps == UNREACHED] = 0
        self.sources, self.steps = sources, np.ascontiguousarray(steps.T)

    def between(self, first: Sparse, second: Sparse) -> Array:
        """Return the mean from each `first` set to each `second` set; both are sets × genes.

        Only pairs of different genes with a path count. Sets without such a pair give NaN.
        """
        sampled, targets = first[:, self.sources].astype(np.float32), second.astype(np.float32)
        totals, pairs = (
            sampled @ (targets @ values.astype(np.float32)).T
            for values in (self.steps, self.steps > 0)
        )
        return np.asarray(totals / np.where(pairs > 0, pairs, np.nan))
