"""Small operations on the rows of matrices."""

import numpy as np

from bioaxes.arrays import Array, Sparse, row_sizes


def column_sizes(matrix: Sparse) -> Array:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def max_by_row(members: Sparse, values: Array, empty: float = 0) -> Array:
    """Return, for each row, the element-wise maximum of the `values` rows that it marks."""
    sizes, values = row_sizes(members), np.ascontiguousarray(values)
    order = np.argsort(-sizes, kind="stable")
    starts, longer = members.indptr[order], len(sizes) - np.bincount(sizes).cumsum()[:-1]
    best = np.full((len(sizes), *values.shape[1:]), empty, values.dtype)
    # Handle the first member of every row at once, then the second: far quicker than reduceat.
    for rank, rows in enumerate(longer.tolist()):
        found = values.take(members.indices[starts[:rows] + rank], axis=0)
        np.maximum(best[:rows] if rank else found, found, out=best[:rows])
    return best[np.argsort(order, kind="stable")]


def spans(starts: Array, sizes: Array) -> Array:
    """Join the ranges that have these starts and sizes."""
    ends = np.cumsum(sizes)
    return np.asarray(np.arange(sizes.sum()) + np.repeat(starts - ends + sizes, sizes))


def in_both(matrix: Sparse, first: Array, second: Array) -> Sparse:
    """Return pairs × columns: what both rows of each pair have."""
    is_one_against_many = len(first) > 1 and (first == first[0]).all()
    return matrix[second].multiply(matrix[first[:1] if is_one_against_many else first]).tocsr()


def with_entries(matrix: Sparse, kept: Array) -> Sparse:
    """Return a boolean matrix with only some of its entries."""
    fewer = matrix.copy()
    fewer.data = np.array(kept, bool).reshape(matrix.nnz)
    fewer.eliminate_zeros()
    return fewer
