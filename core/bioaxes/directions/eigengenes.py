"""Eigengenes without the samples: a set's first singular vector comes from its block of XᵀX."""

import math

import numpy as np

from bioaxes.arrays import Array, Sparse
from bioaxes.parallel import kernel
from bioaxes.progress import Progress, silent

EIGENGENES = "Eigengenes"
SAMPLES_AT_ONCE = 2048
MOST_ITERATIONS = 5000
LANES = 32


def padded(count: int) -> int:
    """Round up to whole turns of a vectorised loop: its remainder would cost more than the rest."""
    return -(-count // LANES) * LANES


class Eigengenes:
    """The genes' weights in the eigengene of any set of rows of genes × samples."""

    def __init__(self, expression: Sparse, progress: Progress = silent) -> None:
        genes, samples = expression.shape
        by_sample = expression.T.tocsr()
        self.gram = np.zeros((genes, genes), np.float32)
        self.means = np.zeros(genes)
        """Each gene's mean times √samples: XᵀX minus their outer product is then centred."""
        for start in range(0, samples, SAMPLES_AT_ONCE):
            progress(EIGENGENES, start / samples)
            values = by_sample[start : start + SAMPLES_AT_ONCE].toarray()
            self.gram += values.T @ values
            self.means += values.sum(axis=0, dtype=float) / math.sqrt(samples)
        progress(EIGENGENES, 1)

    def weights(self, members: Array, sizes: Array, tolerance: float) -> list[Array]:
        """Return sets × size weights for each of the ascending sizes.

        A set is the first `size` genes of a row of `members`. The weights have length 1, and the
        sign that makes the eigengene rise with the mean of its genes.
        """
        largest = padded(sizes[-1])
        found = np.empty((len(members), sizes.sum()), np.float32)
        block, vectors = np.zeros((largest, largest), "f4"), np.zeros((2, largest), "f4")
        members = np.ascontiguousarray(members, np.uint32)
        _weights(self.gram, self.means, members, sizes, tolerance, block, vectors, found)
        return np.split(found, np.cumsum(sizes)[:-1], axis=1)


@kernel
def _weights(
    gram: Array,
    means: Array,
    members: Array,
    sizes: Array,
    tolerance: float,
    block: Array,
    vectors: Array,
    found: Array,
) -> None:
    """Find the eigengenes by power iteration.

    Each set is the previous one with more genes, so it reuses that one's block of XᵀX, and starts
    from its answer.
    """
    vector, product = vectors[0], vectors[1]
    for row in range(len(members)):
        genes = members[row]
        filled = written = 0
        value = 1.0 * gram[genes[0], genes[0]]
        for i in range(len(vector)):
            vector[i] = 0
        for size in sizes:
            width = (size + LANES - 1) // LANES * LANES
            for i in range(filled, size):
                for j in range(i + 1):
                    block[i, j] = block[j, i] = gram[genes[i], genes[j]]
                vector[i] = 0.5 * math.sqrt(block[i, i] / value)
            for _ in range(MOST_ITERATIONS):
                squares = change = 0.0
                for i in range(size):
                    total = np.float32(0)
                    for j in range(width):
                        total += block[i, j] * vector[j]
                    product[i] = total
                    squares += np.float64(total) * total
                value = math.sqrt(squares)
                shrink = 1 / value
                for i in range(size):
                    step = product[i] * shrink - vector[i]
                    change += step * step
                    vector[i] += step
                if change < tolerance * tolerance:
                    break
            uncentred = own_mean = summed_mean = 0.0
            for i in range(size):
                uncentred += value * vector[i]
                own_mean += vector[i] * means[genes[i]]
                summed_mean += means[genes[i]]
            sign = 1.0 if uncentred > own_mean * summed_mean else -1.0
            for i in range(size):
                found[row, written + i] = sign * vector[i]
            filled, written = size, written + size
