"""The information that two terms share, for long lists of pairs."""

from collections.abc import Callable

import numpy as np

from bioaxes.arrays import Array, Sparse, entry_rows, row_sizes
from bioaxes.row_operations import column_sizes, max_by_row


def shared_by_pairs(
    parents: Sparse, ancestors: Sparse, information: Array, among: Array
) -> Callable[[Array, Array], Array]:
    """Return a function that gives the information of each pair's best common ancestor.

    Its pairs have few first terms, and second terms from `among`. It marks each first term's
    ancestors in a column of a table, and hands the best mark down from parents to children.
    """
    used = np.flatnonzero(column_sizes(ancestors[among]))
    order, steps = _downwards(parents[used][:, used])
    used, place = used[order], np.zeros(len(information), np.intp)
    place[used] = np.arange(len(used))
    # The table holds ranks, which are half the size of the values and so twice as quick.
    values, ranks = np.unique(np.append(information[used], np.float32(0)), return_inverse=True)
    ranks, above = ranks.astype(np.min_scalar_type(len(values))), ancestors[:, used]

    def shared(first: Array, second: Array) -> Array:
        terms, column = distinct(first)
        marks, table = above[terms], np.zeros((len(used), len(terms)), ranks.dtype)
        table[marks.indices, entry_rows(marks)] = ranks[marks.indices]
        for children, one_parent_each in steps:
            np.maximum(table[children], table.take(one_parent_each, axis=0), out=table[children])
        return np.asarray(values.take(table.take(place[second] * len(terms) + column)))

    return shared


def distinct(terms: Array) -> tuple[Array, Array]:
    """`np.unique` with its inverse, without sorting."""
    present = np.bincount(terms) > 0
    return np.flatnonzero(present), (np.cumsum(present) - 1)[terms]


def _downwards(parents: Sparse) -> tuple[Array, list[tuple[slice, Array]]]:
    """Order the terms by depth, and list the links in steps that never come before a parent's.

    A step is some consecutive terms of that order, with the place of one parent of each.
    """
    depth, sizes = np.zeros(parents.shape[0], int), row_sizes(parents)
    while not np.array_equal(deeper := max_by_row(parents, depth + 1), depth):
        depth = deeper
    order = np.lexsort((-sizes, depth))
    place, steps, start = np.argsort(order, kind="stable"), [], 0
    for count in np.bincount(depth).tolist():
        level = order[start : start + count]
        for number in range(sizes[level[0]]):
            own = parents.indices[parents.indptr[level[sizes[level] > number]] + number]
            steps.append((slice(start, start + len(own)), place[own]))
        start += count
    return order, steps
