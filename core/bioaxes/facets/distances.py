"""How far apart two terms are in function."""

import numpy as np
from scipy import sparse

from bioaxes.arrays import Array, Sparse, row_members, row_sizes
from bioaxes.data.hierarchy import climb, each_term

UNRELATED = 11
"""The distance of gene sets with no gene in common: about that of unrelated GO terms."""


def ontology_distances(parents: Sparse, first: Array, second: Array) -> Array:
    """Return first × second: the fewest steps up from both terms to a common ancestor.

    `first` and `second` are rows of `parents`. Separate trees are joined above their roots.
    """
    up_first, up_second = (_steps_up(parents, rows).T.tocsr() for rows in (first, second))
    roots = np.flatnonzero(row_sizes(parents) == 0)
    to_top = (up[roots].max(axis=0).toarray().ravel() for up in (up_first, up_second))
    distances = np.add.outer(*to_top)
    for ancestor in np.flatnonzero(row_sizes(up_first) * row_sizes(up_second)).tolist():
        below = np.ix_(row_members(up_first, ancestor), row_members(up_second, ancestor))
        steps = (
            up.data[slice(*up.indptr[ancestor : ancestor + 2])] for up in (up_first, up_second)
        )
        distances[below] = np.minimum(distances[below], np.add.outer(*steps) - 2)
    return np.asarray(distances)


def _steps_up(parents: Sparse, rows: Array) -> Sparse:
    """Return rows × terms, with 1 + the shortest path up to each ancestor."""
    start = each_term(parents)[rows]
    steps = sparse.csr_array(start.shape, dtype=np.int16)
    for level, (new, _) in enumerate(climb(start, parents), 1):
        steps += new.astype(np.int16) * np.int16(level)
    return steps


def overlap_distances(members: Sparse, first: Array, second: Array) -> Array:
    """Stand in for `ontology_distances` between plain gene sets, by the genes that they share."""
    shared = (members[first].astype(np.float32) @ members[second].T).toarray()
    sizes = row_sizes(members).astype(np.float32)
    return np.asarray(UNRELATED * (1 - shared / np.sqrt(np.outer(sizes[first], sizes[second]))))
