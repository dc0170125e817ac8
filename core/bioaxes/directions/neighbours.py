"""Each point's nearest others: exactly among few points, and from nearby cells among many."""

import numpy as np
from scipy.cluster.vq import vq

from bioaxes.arrays import Array
from bioaxes.parallel import kernel

CANDIDATES = 20_000
"""A point is compared with at least so many others, or with all."""
CELL_SIZE, ROWS_AT_ONCE = 250, 500


def nearest(points: Array, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Return points × count: the others' rows and their distances, the nearest first."""
    points = np.ascontiguousarray(points, np.float32)
    squares, found = np.square(points).sum(axis=1), np.empty((len(points), count), np.int64)
    centres = rng.choice(points, -(-len(points) // CELL_SIZE), replace=False)
    cell_of = vq(points, centres)[0]
    sizes = np.bincount(cell_of, minlength=len(centres))
    cells = np.split(np.argsort(cell_of, kind="stable"), np.cumsum(sizes)[:-1])
    cells, sizes = [cell for cell in cells if len(cell)], sizes[sizes > 0]
    centres = np.array([points[cell].mean(axis=0) for cell in cells])
    for cell, centre in zip(cells, centres, strict=True):
        by_distance = np.argsort(np.square(centres - centre).sum(axis=1), kind="stable")
        enough = np.searchsorted(np.cumsum(sizes[by_distance]), CANDIDATES) + 1
        others = np.concatenate([cells[near] for near in by_distance[:enough]])
        for rows in np.array_split(cell, -(-len(cell) // ROWS_AT_ONCE)):
            products = points[rows] @ points[others].T
            _keep_nearest(products, squares[others], rows, others, np.empty(count), found)
    distances = np.column_stack([np.linalg.norm(points - points[own], axis=1) for own in found.T])
    return found, distances


@kernel
def _keep_nearest(
    products: Array, squares: Array, rows: Array, others: Array, best: Array, found: Array
) -> None:
    for number in range(len(rows)):
        row, last = rows[number], len(best) - 1
        for place in range(len(best)):
            best[place] = np.inf
        for column in range(len(others)):
            distance = squares[column] - 2 * products[number, column]
            if distance < best[last] and others[column] != row:
                place = last
                while place and best[place - 1] > distance:
                    best[place], found[row, place] = best[place - 1], found[row, place - 1]
                    place -= 1
                best[place], found[row, place] = distance, others[column]
