"""Choose the solver's starting basis: one group of similar genes for each axis."""

import numpy as np
from numpy.typing import NDArray

from bioaxes.embedding.panel_product import TINY, Floats
from bioaxes.embedding.ppmi import Ppmi

_SKETCH_COLUMNS_PER_AXIS = 3
_MIN_SKETCH_COLUMNS = 1200
_SKETCH_ENTRIES_PER_GENE = 4
_CANDIDATES_PER_AXIS = 6
_MIN_CANDIDATES = 2000
# A candidate with less than this share of its squared length left adds only rounding error.
_EXHAUSTED = 1e-3


def initial_basis(x: Ppmi, dimensions: int, rng: np.random.Generator) -> Floats:
    """Pick a seed gene for each axis, and put every gene on the axis of its nearest seed.

    The axes are orthogonal and not empty, but are not yet of unit length.
    """
    sketch = _sketch(x, max(_SKETCH_COLUMNS_PER_AXIS * dimensions, _MIN_SKETCH_COLUMNS), rng)
    lengths = np.maximum(np.sqrt(np.einsum("ij,ij->i", sketch, sketch)), TINY)
    # At equal length, genes with heavy rows cannot draw all the seeds away from small modules.
    sketch /= lengths[:, None]
    candidates = rng.permutation(x.genes)[: max(_CANDIDATES_PER_AXIS * dimensions, _MIN_CANDIDATES)]
    directions = sketch[candidates]
    chosen = _greedy_span(directions, sketch.T @ sketch, dimensions)

    similarity = sketch @ directions[chosen].T
    nearest = similarity.argmax(axis=1)
    nearest[candidates[chosen]] = np.arange(dimensions)
    genes = np.arange(x.genes)
    basis = np.zeros((x.genes, dimensions), np.float32)
    basis[genes, nearest] = np.maximum(similarity[genes, nearest], TINY)
    return basis


def _sketch(x: Ppmi, columns: int, rng: np.random.Generator) -> Floats:
    """Shorten the rows of X by a sparse random projection, which keeps their angles."""
    projection = np.zeros((x.genes, columns), np.float32)
    shape = (x.genes, _SKETCH_ENTRIES_PER_GENE)
    signs = rng.choice([-1.0, 1.0], shape)
    np.put_along_axis(projection, rng.integers(columns, size=shape), signs, axis=1)
    return x.times(projection)


def _greedy_span(directions: Floats, scatter: Floats, count: int) -> NDArray[np.intp]:
    """Pick, one at a time, the direction that explains the most of the remaining scatter.

    With r the part of a direction outside the span so far, its gain is rᵀ·scatter·r / rᵀr.
    Both terms are kept up to date, so r itself is formed only for the directions picked.
    """
    explained = np.einsum("ij,ij->i", directions @ scatter, directions)
    remaining = np.einsum("ij,ij->i", directions, directions)
    span = np.zeros((count, len(scatter)), np.float32)
    chosen = np.zeros(count, np.intp)
    for axis in range(count):
        gains = np.where(remaining > _EXHAUSTED, explained / np.maximum(remaining, _EXHAUSTED), 0)
        gains[chosen[:axis]] = -np.inf
        best = chosen[axis] = gains.argmax()
        if remaining[best] <= _EXHAUSTED:
            continue
        added = _outside(span[:axis], directions[best])
        added /= np.linalg.norm(added)
        scattered = _outside(span[:axis], scatter @ added)
        along = directions @ added
        explained -= along * (2 * (directions @ scattered) - along * (added @ scattered))
        remaining -= along**2
        span[axis] = added
    return chosen


def _outside(span: Floats, vector: Floats) -> Floats:
    """Remove from a vector its part along some orthonormal rows."""
    return vector - (span @ vector) @ span
