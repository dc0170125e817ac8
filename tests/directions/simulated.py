"""Cells whose depth and whose one programme are known, for tests and benchmarks."""

import numpy as np
import pandas as pd


def deep_to_the_east(cells, genes, seed=0):
    """Depth rises along x, and the first 3% of the genes along y. Also return those genes."""
    rng = np.random.default_rng(seed)
    points = pd.DataFrame(rng.uniform(-1, 1, (cells, 2)), columns=["umap1", "umap2"])
    points = points.rename(lambda n: f"cell-{n}")
    means, size = np.outer(np.exp(points["umap1"]), rng.lognormal(0, 1, genes)), 3 * genes // 100
    means[:, :size] *= np.exp(points[["umap2"]].to_numpy())
    counts = pd.DataFrame(rng.poisson(means), points.index, [f"gen{n}x" for n in range(genes)])
    return counts, points, counts.columns[:size].tolist()
