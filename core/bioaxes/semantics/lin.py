"""Lin similarity between ontology terms, and gene overlap for sets outside any ontology."""

from collections.abc import Callable

import numpy as np

from bioaxes.arrays import Array, Sparse, row_sizes

Measure = Callable[[Array, Array], Array]
"""Takes two arrays of term positions and returns their similarity matrix."""


def lin(ancestors: Sparse, information: Array, rows: Array, columns: Array) -> Array:
    """Return 2·IC(most informative common ancestor) / (IC(s) + IC(t)) for rows × columns.

    `ancestors` is terms × ancestors, each term among its own; `information` has one value for
    each ancestor. Terms of different aspects share no ancestor and score 0.
    """
    own_rows, own_columns = (_own(ancestors[terms], information) for terms in (rows, columns))
    shared = shared_information(ancestors, information, rows, columns)
    similarity = lin_ratio(shared, own_rows[:, None], own_columns)
    similarity[rows[:, None] == columns] = 1
    return similarity


def lin_ratio(shared: Array, first: Array, second: Array) -> Array:
    """Divide the shared information, in place, by the mean of the two terms' own. 0/0 is 0."""
    shared /= np.maximum(first / 2 + second / 2, np.float32(1e-30))
    return shared


def shared_information(ancestors: Sparse, information: Array, rows: Array, columns: Array) -> Array:
    """Return the information of the most informative common ancestor, for rows × columns."""
    above_rows, above_columns = ancestors[rows], ancestors[columns]
    common = np.intersect1d(above_rows.indices, above_columns.indices)
    common = common[np.argsort(information[common], kind="stable")]
    common = common[information[common] != 0]
    below_rows, below_columns = above_rows[:, common].tocsc(), above_columns[:, common].tocsc()

    # Flat positions are twice as quick to write to as pairs of positions.
    shared = np.zeros(len(rows) * len(columns), np.float32)
    starts = np.arange(len(rows)) * len(columns)
    # In rising order, so that each cell ends with its most informative ancestor.
    for value, block_rows, block_columns in zip(
        information[common],
        np.split(below_rows.indices, below_rows.indptr[1:-1]),
        np.split(below_columns.indices, below_columns.indptr[1:-1]),
        strict=False,
    ):
        shared[np.add.outer(starts[block_rows], block_columns).ravel()] = value
    return shared.reshape(len(rows), len(columns))


def _own(ancestors: Sparse, information: Array) -> Array:
    """Return each term's information, which is the largest among its ancestors and itself."""
    own = np.maximum.reduceat(information[ancestors.indices], ancestors.indptr[:-1])
    return np.asarray(own, np.float32)


def jaccard(members: Sparse, rows: Array, columns: Array) -> Array:
    """Return shared genes / all genes of each pair of sets; `members` is sets × genes."""
    shared = (members[rows].astype(np.float32) @ members[columns].T).toarray()
    sizes = row_sizes(members).astype(np.float32)
    return np.asarray(shared / (np.add.outer(sizes[rows], sizes[columns]) - shared))


def mean_over_pairs(measure: Measure, terms: int, *, block: int = 1000) -> float:
    """Average a measure over all pairs of different terms, one block of rows at a time."""
    total = 0.0
    for start in range(0, terms, block):
        rows = np.arange(start, min(start + block, terms))
        values = measure(rows, np.arange(start, terms))
        square = values[:, : len(rows)].sum(dtype=np.float64)
        total += values.sum(dtype=np.float64) - (square + len(rows)) / 2
    return total / (terms * (terms - 1) / 2) if terms > 1 else float("nan")
