"""Folding gene sets that rest on the same genes into one finding."""

import numpy as np

from bioaxes.arrays import Array, Sparse, row_sizes

ALIKE = 0.5
"""Shared genes over the geometric mean of two sets' sizes. A quarter of a set just reaches it."""


def fold(sets: Sparse, alike: float = ALIKE) -> Array:
    """Return, for each row of sets × genes, the row that it folds into: its own, if it leads.

    The rows come best first. Each that is still free takes all later free rows that are like it.
    """
    sets, sizes = sets.astype(np.float32), row_sizes(sets)
    leaders, own = np.full(len(sizes), -1), np.zeros(sets.shape[1], np.float32)
    for row in range(len(sizes)):
        if leaders[row] < 0:
            genes = sets.indices[sets.indptr[row] : sets.indptr[row + 1]]
            own[genes] = 1
            shared = (sets @ own).astype(float)
            own[genes] = 0
            is_alike = (shared > 0) & (shared**2 >= alike**2 * sizes[row] * sizes)
            leaders[is_alike & (leaders < 0)] = leaders[row] = row
    return leaders
