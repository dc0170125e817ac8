"""Whether a set's genes point where its eigengene does: the published test, and a fair one."""

from dataclasses import dataclass

import numpy as np

from bioaxes.arrays import Array, Sparse, row_sizes
from bioaxes.directions.eigengenes import Eigengenes, padded
from bioaxes.directions.mapping import Aim
from bioaxes.parallel import kernel

EXACT, ROUGH = 1e-6, 1e-3
"""The precision to which eigengenes are iterated: EXACT for real sets, ROUGH for random ones."""


def enrichment_scores(ranks: Array, genes: int) -> Array:
    """Return GSEA's one-sided score for each row of ranks, which are also the weights."""
    scores = np.empty(len(ranks))
    _score(np.sort(ranks.astype(np.int32, copy=False), axis=1), genes, scores)
    return scores


@kernel
def _score(ranks: Array, genes: int, scores: Array) -> None:
    size = ranks.shape[1]
    for row in range(len(ranks)):
        total = above = 0
        for member in range(size):
            total += ranks[row, member]
        hit, miss, best = 1 / total, 1 / (genes - size), 0.0
        for passed in range(size):
            rank = ranks[row, size - 1 - passed]
            above += rank
            best = max(best, above * hit - (genes - rank - passed) * miss)
        scores[row] = best


@dataclass(frozen=True)
class Enrichment:
    """The informative genes, ready to score any set of them."""

    directions: Array
    eigengenes: Eigengenes
    aim: Aim

    def observe(self, sets: Sparse) -> tuple[Array, Array, Array]:
        """Return each set's direction and score, and the weight of each entry of `sets`."""
        sizes = row_sizes(sets)
        aims, scores = np.empty((len(sizes), self.directions.shape[1])), np.empty(len(sizes))
        weights = np.empty(sets.nnz, np.float32)
        for size in np.unique(sizes):
            rows = np.flatnonzero(sizes == size)
            entries = sets.indptr[rows, None] + np.arange(size)
            members = sets.indices[entries]
            (own,) = self.eigengenes.weights(members, np.array([size]), EXACT)
            weights[entries], aims[rows] = own, self.aim(members, own)
            scores[rows] = self._scores(members, aims[rows])
        return aims, scores, weights

    def published_null(self, members: Array, sizes: Array) -> list[Array]:
        """The ranking stays fixed, so a random set is just random ranks."""
        return [enrichment_scores(members[:, :size] + 1, len(self.directions)) for size in sizes]

    def calibrated_null(self, members: Array, sizes: Array) -> list[Array]:
        """Each random set gets its own eigengene, direction and ranking, as a real one does."""
        return [
            self._scores(members[:, :size], self.aim(members[:, :size], weights))
            for size, weights in zip(
                sizes, self.eigengenes.weights(members, sizes, ROUGH), strict=True
            )
        ]

    def _scores(self, members: Array, aims: Array) -> Array:
        ranks = np.empty(members.shape, np.int32)
        members, aims = np.ascontiguousarray(members, np.int32), np.ascontiguousarray(aims, float)
        distances = np.full(padded(len(self.directions)), -1, np.float32)
        _rank(np.ascontiguousarray(self.directions.T), members, aims, distances, ranks)
        return enrichment_scores(ranks, len(self.directions))


@kernel
def _rank(axes: Array, members: Array, aims: Array, distances: Array, ranks: Array) -> None:
    """Rank each set's genes by their cosine to its aim, ties by order. Counting beats sorting.

    Distances rank as cosines do, and stay apart near the aim even in single precision.
    """
    for row in range(len(members)):
        for gene in range(axes.shape[1]):
            distances[gene] = 0
        for axis in range(len(axes)):
            aim = aims[row, axis]
            for gene in range(axes.shape[1]):
                distances[gene] += np.float32((axes[axis, gene] - aim) ** 2)
        for column in range(members.shape[1]):
            member = members[row, column]
            own, rank = distances[member], np.int32(0)
            for gene in range(len(distances)):
                is_tied = (distances[gene] == own) & (np.int32(gene) <= member)
                rank = np.int32(rank + ((distances[gene] > own) | is_tied))
            ranks[row, column] = rank
