import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import brentq
from scipy.spatial.distance import cdist

import bioaxes
from bioaxes.directions import neighbours, umap
from bioaxes.errors import SettingError


def literal_nearest(points, count):
    return np.argsort(cdist(points, points), axis=1, kind="stable")[:, 1 : count + 1]


@pytest.mark.parametrize("size", [20, 900])
def test_few_points_get_their_exact_neighbours(size):
    rng = np.random.default_rng(size)
    points = rng.normal(size=(size, 6))
    found, distances = neighbours.nearest(points, 14, rng)
    assert (found == literal_nearest(points, 14)).mean() > 0.999  # Single precision can swap two.
    assert np.allclose(distances, np.take_along_axis(cdist(points, points), found, 1), atol=1e-5)


def test_nearby_cells_hold_nearly_all_neighbours(monkeypatch):
    monkeypatch.setattr(neighbours, "CANDIDATES", 600)
    monkeypatch.setattr(neighbours, "CELL_SIZE", 20)
    rng = np.random.default_rng(0)
    points = rng.normal(size=(3000, 4))
    found, true = neighbours.nearest(points, 14, rng)[0], literal_nearest(points, 14)
    assert (found[:, :, None] == true[:, None]).any(axis=2).mean() > 0.95


def test_the_graph_is_the_fuzzy_union_of_each_points_neighbours():
    rng = np.random.default_rng(0)
    points, own = rng.normal(size=(60, 5)), np.zeros((60, 60))
    for row, others in enumerate(literal_nearest(points, 14)):
        beyond = (distances := cdist(points[[row]], points[others])[0]) - distances[0]
        width = brentq(lambda w, d=beyond: np.exp(-d / w).sum() - np.log2(15), 1e-6, 100)
        own[row, others] = np.exp(-beyond / width)
    found = umap.neighbour_graph(points, rng).toarray()
    assert np.allclose(found, 1 - (1 - own) * (1 - own.T), atol=1e-4)


def test_blood_cells_lie_beside_their_own_type_and_the_seed_decides():
    run = bioaxes.load("pbmc")
    types, points = run.labels["cell_type"].to_numpy(), umap.embed(run.expression.load(), 3)

    def beside_their_own(points):
        return (types[literal_nearest(points, 10)] == types[:, None]).mean()

    assert beside_their_own(points) > beside_their_own(run.points.to_numpy()) - 0.08
    assert np.array_equal(points, umap.embed(run.expression.load(), 3))


def test_identical_samples_and_too_few_genes():
    counts = np.tile(np.random.default_rng(0).poisson(2, (10, 3)), 20).astype(np.float32)
    assert np.isfinite(umap.embed(sparse.csr_array(counts), 0)).all()
    with pytest.raises(SettingError, match="--embedding"):
        umap.embed(sparse.csr_array(counts[:1]), 0)
