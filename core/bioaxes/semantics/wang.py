"""Wang's measure (Wang et al. 2007), which needs only the ontology's graph."""

import numpy as np

from bioaxes.arrays import Array, Sparse, entry_rows, row_sizes
from bioaxes.row_operations import column_sizes, spans

IS_A, PART_OF = 0.8, 0.6
"""How much of a term's meaning each kind of link passes up."""


class Wang:
    """`parents` has the links by is_a and part_of, and `ancestors` what they lead to."""

    def __init__(self, parents: Sparse, is_a: Sparse, ancestors: Sparse) -> None:
        links = (parents * PART_OF).maximum(is_a.multiply(parents) * IS_A).tocsr()
        self._values = _contributions(links, ancestors.sorted_indices())

    def __call__(self, rows: Array, columns: Array) -> Array:
        """Return the share of two terms' contributions that their common ancestors make."""
        own, other = self._values[rows], self._values[columns]
        totals = np.add.outer(own.sum(axis=1), other.sum(axis=1))
        used = np.flatnonzero(column_sizes(own))
        own, other = own[:, used].T.toarray(), other[:, used]
        shared = other.sign() @ own + other @ np.sign(own)
        return np.asarray(np.minimum(shared.T / totals, 1))


def _contributions(links: Sparse, ancestors: Sparse) -> Sparse:
    """Return terms × ancestors: the largest product of the links' weights on any way up."""
    terms, size = entry_rows(ancestors), ancestors.shape[1]
    # A link offers its child each entry of its parent, times its weight.
    reach = row_sizes(ancestors)[links.indices]
    source, weight = spans(ancestors.indptr[links.indices], reach), np.repeat(links.data, reach)
    offered = np.repeat(entry_rows(links), reach) * size + ancestors.indices[source]
    target = np.searchsorted(terms * size + ancestors.indices, offered)

    values = (terms == ancestors.indices).astype(float)
    while (better := weight * values[source] > values[target]).any():
        np.maximum.at(values, target[better], weight[better] * values[source[better]])
    found = ancestors.astype(np.float32)
    found.data[:] = values
    return found
