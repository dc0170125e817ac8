"""An embedding for users who bring none: UMAP (McInnes, Healy and Melville 2018).

umap-learn is not used: it compiles for a minute at first, and later unpickles its compiled code.
"""

import numpy as np
from scipy import sparse
from scipy.optimize import curve_fit
from scipy.sparse.linalg import LinearOperator, svds

from bioaxes.arrays import Array, Sparse
from bioaxes.directions.neighbours import nearest
from bioaxes.errors import SettingError
from bioaxes.parallel import kernel
from bioaxes.progress import Progress, silent

UMAP = "UMAP"
VARIABLE_GENES, COMPONENTS = 2000, 30
NEIGHBOURS, MIN_DISTANCE = 15, 0.5
"""The paper's settings. A sample counts among its own neighbours."""
REPULSIONS = 5
LARGEST_STEP = 4.0


def embed(expression: Sparse, seed: int, progress: Progress = silent) -> Array:
    """Return samples × 2 for genes × samples."""
    if expression.shape[0] < 3:
        problem = "A UMAP needs three genes or more. Give more, or your own --embedding."
        raise SettingError(problem, field="embedding")
    progress(UMAP, 0)
    return lay_out(principal_components(expression, seed), seed, progress)


def lay_out(components: Array, seed: int, progress: Progress = silent) -> Array:
    """Start from the first two components. Neighbours attract, and random others repel."""
    progress(UMAP, 0.2)
    rng, epochs = np.random.default_rng(seed), 500 if len(components) <= 10_000 else 200
    graph = neighbour_graph(components, rng).tocoo()
    start = rng.normal(0, 1e-4, (len(components), 2))
    start[:, : components.shape[1]] += components[:, :2] / max(np.abs(components).max(), 1e-30)
    points, (a, b) = 10 * (start - start.min(axis=0)) / np.ptp(start, axis=0), _curve()
    for epoch in range(epochs):
        progress(UMAP, 0.4 + 0.6 * epoch / epochs)
        # An edge is used in a share of the epochs equal to its weight.
        due = np.flatnonzero(np.floor((epoch + 1) * graph.data) > np.floor(epoch * graph.data))
        strangers = rng.integers(len(points), size=(len(due), REPULSIONS), dtype=np.int32)
        _move(points, graph.row[due], graph.col[due], strangers, a, b, 1 - epoch / epochs)
    progress(UMAP, 1)
    return np.asarray(points)


def neighbour_graph(points: Array, rng: np.random.Generator) -> Sparse:
    """Weigh each point's edges so that they sum to log₂ k, then merge each edge's two weights."""
    others, distances = nearest(points, NEIGHBOURS - 1, rng)
    closest = np.where(distances > 0, distances, distances[:, -1:]).min(axis=1, keepdims=True)
    beyond = np.maximum(distances - closest, 0).astype(float)
    low = 1e-3 * distances.mean(axis=1, keepdims=True, dtype=float) + 1e-30
    high = low + beyond.max(axis=1, keepdims=True)
    for _ in range(20):
        width = np.sqrt(low * high)
        weights = np.exp(-beyond / width)
        is_wide = weights.sum(axis=1, keepdims=True) > np.log2(NEIGHBOURS)
        low, high = np.where(is_wide, low, width), np.where(is_wide, width, high)
    starts = np.arange(0, others.size + 1, others.shape[1])
    own = sparse.csr_array((weights.ravel(), others.ravel(), starts), shape=(len(points),) * 2)
    return own + own.T - own * own.T


def _curve() -> Array:
    """Fit 1 / (1 + a·d²ᵇ) to a nearness that is 1 up to the least distance, and then decays."""
    distances = np.linspace(0, 3, 300)
    nearness = np.exp(np.minimum(MIN_DISTANCE - distances, 0))
    return np.asarray(curve_fit(lambda d, a, b: 1 / (1 + a * d ** (2 * b)), distances, nearness)[0])


@kernel
def _move(
    points: Array, heads: Array, tails: Array, strangers: Array, a: float, b: float, rate: float
) -> None:
    for edge in range(len(heads)):
        head = heads[edge]
        # The pull and the pushes all use the point's old place, so they can run in parallel.
        head_x, head_y = points[head, 0], points[head, 1]
        for turn in range(-1, REPULSIONS):
            other = tails[edge] if turn < 0 else strangers[edge, turn]
            x, y = head_x - points[other, 0], head_y - points[other, 1]
            square = x * x + y * y
            if square == 0 or other == head:
                continue
            far = a * np.float32(square) ** np.float32(b)
            force = (-far if turn < 0 else 1) / ((1 + far) * (square + 0.001 * (turn >= 0)))
            x = rate * min(max(2 * b * force * x, -LARGEST_STEP), LARGEST_STEP)
            y = rate * min(max(2 * b * force * y, -LARGEST_STEP), LARGEST_STEP)
            points[head, 0] += x
            points[head, 1] += y
            if turn < 0:
                points[other, 0] -= x
                points[other, 1] -= y


def principal_components(expression: Sparse, seed: int) -> Array:
    """Scale samples to one total, take logarithms, and reduce the most variable genes."""
    totals = expression.sum(axis=0)
    scale = (np.median(totals[totals > 0]) / np.where(totals > 0, totals, 1)).astype(np.float32)
    parts = np.log1p(expression.data * scale[expression.indices])
    logs = sparse.csr_array((parts, expression.indices, expression.indptr), shape=expression.shape)
    means = logs.mean(axis=1)
    chosen = np.argsort(means**2 - logs.power(2).mean(axis=1), kind="stable")[:VARIABLE_GENES]
    logs, means = logs[chosen], means[chosen]
    centred = LinearOperator(
        logs.shape,
        matvec=lambda vector: logs @ vector.ravel() - means * vector.sum(),
        rmatvec=lambda vector: logs.T @ vector.ravel() - means @ vector.ravel(),
        dtype=logs.dtype,
    )
    start = np.random.default_rng(seed).random(min(logs.shape))
    _, values, samples = svds(centred, min(COMPONENTS, min(logs.shape) - 1), v0=start)
    return np.asarray(samples.T * values)[:, np.argsort(-values, kind="stable")]
