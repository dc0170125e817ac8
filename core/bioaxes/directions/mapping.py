"""The direction in the embedding along which a gene, or a weighted sum of genes, rises most."""

from typing import Protocol

import numpy as np
from scipy import sparse

from bioaxes.arrays import Array, Sparse
from bioaxes.parallel import kernel

CIRCLE_STEPS, SPHERE_STEPS = 360, 2000
"""Spearman's directions are searched on half a circle, 0.5° apart, or half a sphere, 3° apart."""
RANKED_SAMPLES = 2000
ENTRIES_AT_ONCE = 2**24


class Aim(Protocol):
    def __call__(self, members: Array, weights: Array) -> Array:
        """Return the unit direction of each row's weighted sum of genes."""


def unit(vectors: Array) -> Array:
    """Scale rows to length 1. A row of zeros stays as it is."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))


def pearson(expression: Sparse, points: Array) -> tuple[Array, Array]:
    """Return each gene's slopes β = (YᵀY)⁻¹Yᵀx, and its correlation r = ‖Yβ‖ / ‖x‖."""
    centred = points - points.mean(axis=0)
    products, spreads = _products(expression, centred)
    slopes = np.linalg.solve(centred.T @ centred, products.T).T
    return slopes, np.sqrt(np.maximum((slopes * products).sum(axis=1), 0)) / spreads


def pearson_aim(slopes: Array) -> Aim:
    """Regression is linear, so a sum's slopes are the sum of its genes' slopes."""
    return lambda members, weights: unit((weights[:, None] @ slopes.take(members, axis=0))[:, 0])


def spearman(expression: Sparse, points: Array) -> tuple[Array, Array]:
    """Return each gene's direction of highest rank correlation, and that correlation."""
    ranked = expression.copy()
    for start, end in zip(ranked.indptr, ranked.indptr[1:], strict=False):
        # Subtracting the rank of zero from all ranks keeps the matrix sparse.
        zeros = ranked.shape[1] - (end - start)
        ranked.data[start:end] = _ranks(ranked.data[start:end]) + (zeros - 1) / 2
    grid = _grid(points.shape[1])
    parts = np.array_split(grid, 1 + len(grid) * len(points) // ENTRIES_AT_ONCE)
    found = [_products(ranked, _ranked_projections(points, part)) for part in parts]
    directions, highest = _best(np.hstack([products for products, _ in found]), grid)
    return directions, highest / found[0][1]


def spearman_aim(expression: Sparse, points: Array, rng: np.random.Generator) -> Aim:
    """Return the function that finds a set's direction by rank correlation.

    It must rank every random set's eigengene, so on large data it uses a fixed subset of the
    samples.
    """
    chosen = np.sort(rng.permutation(len(points))[:RANKED_SAMPLES])
    values, grid = expression[:, chosen].toarray(), _grid(points.shape[1])
    projections = _ranked_projections(points[chosen], grid).astype(np.float32)

    def aim(members: Array, weights: Array) -> Array:
        starts = np.arange(0, members.size + 1, members.shape[1])
        parts = weights.ravel(), members.ravel(), starts
        eigengenes = sparse.csr_array(parts, shape=(len(members), len(values))) @ values
        return _best(_ranks(eigengenes) @ projections, grid)[0]

    return aim


def _products(expression: Sparse, columns: Array) -> tuple[Array, Array]:
    """Return genes × centred columns, and the genes' centred lengths, infinite if constant."""
    products, spreads = [np.empty((0, columns.shape[1]))], [np.empty(0)]
    step = max(ENTRIES_AT_ONCE // expression.shape[1], 1)
    for start in range(0, expression.shape[0], step):
        part = expression[start : start + step].astype(float)
        squares = part.power(2).sum(axis=1)
        centred = squares - part.sum(axis=1) ** 2 / part.shape[1]
        products.append(part @ columns)
        spreads.append(np.sqrt(np.where(centred > 1e-12 * squares, centred, np.inf)))
    return np.vstack(products), np.concatenate(spreads)


def _grid(dimensions: int) -> Array:
    """Return evenly spread directions, leaving out their opposites."""
    if dimensions == 2:
        angles = np.arange(CIRCLE_STEPS) * np.pi / CIRCLE_STEPS
        return np.column_stack([np.cos(angles), np.sin(angles)])
    heights = (np.arange(SPHERE_STEPS) + 0.5) / SPHERE_STEPS
    angles, radii = np.arange(SPHERE_STEPS) * np.pi * (3 - 5**0.5), np.sqrt(1 - heights**2)
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles), heights])


def _ranks(values: Array) -> Array:
    """Rank along the last axis, ties by their average. SciPy's stable sort is far slower."""
    rows = np.ascontiguousarray(np.atleast_2d(values), float)
    ranks = np.empty(rows.shape, np.float32)
    _average_ranks(rows, np.argsort(rows, axis=1), ranks)  # Ties get the same result.
    return ranks.reshape(values.shape)


@kernel
def _average_ranks(values: Array, orders: Array, ranks: Array) -> None:
    for row in range(len(values)):
        own, order, first = values[row], orders[row], 0
        for end in range(1, len(order) + 1):
            if end == len(order) or own[order[end]] != own[order[first]]:
                for tied in range(first, end):
                    ranks[row, order[tied]] = (first + end + 1) / 2
                first = end


def _ranked_projections(points: Array, grid: Array) -> Array:
    """Return samples × directions: ranks along each direction, centred and of length 1."""
    ranks = _ranks(grid @ points.T).astype(float)
    return np.ascontiguousarray(unit(ranks - (len(points) + 1) / 2).T)


def _best(scores: Array, grid: Array) -> tuple[Array, Array]:
    best = np.abs(scores).argmax(axis=1)
    signed = scores[np.arange(len(scores)), best]
    return grid[best] * np.where(signed < 0, -1, 1)[:, None], np.abs(signed)
