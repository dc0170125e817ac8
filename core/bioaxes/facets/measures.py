"""Comparing decompositions, each given as a boolean matrix of modules × genes."""

from collections.abc import Sequence

import numpy as np

from bioaxes.arrays import Array, Sparse, row_sizes

MATCH = 0.25
"""Two sets match if shared² / (size × size) reaches this, as is usual for protein complexes."""


class Pairs:
    """The pairs of proteins that share a module."""

    def __init__(self, modules: Sparse) -> None:
        self.together = modules.T.tocsr() @ modules
        self.covered: Array = self.together.diagonal()
        """Whether each protein is in a module."""
        self.count = int(self.together.nnz - self.covered.sum()) // 2

    def shared(self, other: "Pairs") -> int:
        both = self.together.multiply(other.together).nnz - (self.covered & other.covered).sum()
        return int(both) // 2

    def jaccard(self, other: "Pairs") -> float:
        shared = self.shared(other)
        return shared / max(self.count + other.count - shared, 1)


def jaccard_table(first: Sequence[Pairs], second: Sequence[Pairs]) -> Array:
    return np.array([[a.jaccard(b) for b in second] for a in first])


def coverage_table(facets: Sequence[Pairs]) -> Array:
    """Return the share of each row's proteins that each column covers too."""
    covered = np.array([facet.covered for facet in facets], float)
    return np.asarray(covered @ covered.T / np.maximum(covered.sum(axis=1, keepdims=True), 1))


def largest_between(table: Array) -> float:
    return float(table[~np.eye(len(table), dtype=bool)].max())


def match_scores(sets: Sparse, modules: Sparse) -> Sparse:
    """Return sets × modules: shared² / (size × size)."""
    shared = (sets.astype(np.float32) @ modules.T).tocoo()
    shared.data = shared.data**2 / (row_sizes(sets)[shared.row] * row_sizes(modules)[shared.col])
    return shared.tocsr()
