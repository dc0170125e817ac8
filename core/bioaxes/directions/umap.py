"""An embedding for users who bring none."""

import warnings

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, svds

from bioaxes.arrays import Array, Sparse
from bioaxes.progress import Progress, silent

UMAP = "UMAP"
VARIABLE_GENES, COMPONENTS = 2000, 30
NEIGHBOURS, MIN_DISTANCE = 15, 0.5


def embed(expression: Sparse, seed: int, progress: Progress = silent) -> Array:
    """Return samples × 2 for genes × samples, with the paper's UMAP settings."""
    progress(UMAP, 0)
    components = principal_components(expression, seed)
    progress(UMAP, 0.2)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It warns of TensorFlow's absence, and of its own seed.
        import umap

        layout = umap.UMAP(n_neighbors=NEIGHBOURS, min_dist=MIN_DISTANCE, random_state=seed)
        points = np.asarray(layout.fit_transform(components), float)
    progress(UMAP, 1)
    return points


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
    return np.asarray(samples.T * values)
