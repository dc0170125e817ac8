import numpy as np
import pytest

from bioaxes import parallel
from bioaxes.embedding.factorise import OVERLAP_TARGETS, factorise
from bioaxes.embedding.ppmi import ppmi
from bioaxes.embedding.updates import normalise_axes
from embedding.graphs import AWKWARD, modular, with_hubs
from embedding.literal_embedding import (
    literal_factorise,
    literal_overlap,
    literal_ppmi,
    literal_rse,
)

METHODS = list(OVERLAP_TARGETS)


def check_factors(x, factors, dimensions):
    embedding, basis = factors.embedding, factors.basis
    for factor in (embedding, basis):
        assert factor.shape == (x.genes, dimensions)
        assert factor.dtype == np.float32
        assert factor.flags.c_contiguous
        assert np.isfinite(factor).all()
        assert not np.signbit(factor).any()
    np.testing.assert_allclose(np.linalg.norm(basis, axis=0), 1, atol=1e-3)
    assert np.linalg.cond(basis) < 100
    weights = np.linalg.norm(embedding.astype(np.float64), axis=0)
    assert (np.diff(weights) <= 1e-6 * weights[0]).all()
    assert factors.overlap == pytest.approx(literal_overlap(basis), abs=1e-5)
    dense = x.toarray().astype(np.float64)
    expected = literal_rse(dense, embedding, basis) if dense.any() else 0
    assert factors.rse == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(4))
def test_factors_are_valid_on_random_networks(method, seed):
    rng = np.random.default_rng(seed)
    x = ppmi(with_hubs(int(rng.integers(40, 400)), seed))
    dimensions = int(rng.integers(2, 40))
    check_factors(x, factorise(x, dimensions, method=method, seed=seed), dimensions)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", AWKWARD)
def test_factors_are_valid_on_awkward_networks(name, method):
    x = ppmi(AWKWARD[name])
    for dimensions in {2, max(2, x.genes // 2), max(2, x.genes - 1), x.genes}:
        factors = factorise(x, dimensions, method=method)
        check_factors(x, factors, dimensions)
        if dimensions == x.genes:
            assert factors.rse < 0.01


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("network", [modular(), with_hubs(200)], ids=["modular", "hubs"])
def test_quality_matches_the_published_solver(network, method):
    dense = literal_ppmi(network)
    embedding, basis = literal_factorise(dense, 20, method=method)
    published_rse = literal_rse(dense, embedding, basis)
    factors = factorise(ppmi(network), 20, method=method)
    assert factors.rse <= max(1.02 * published_rse, published_rse + 0.003)
    assert factors.overlap <= literal_overlap(basis) + 0.07


def test_axes_match_the_published_solver_when_modules_are_clear():
    network = modular()
    _, published = literal_factorise(literal_ppmi(network), 12)
    cosines = published.T @ factorise(ppmi(network), 12).basis
    assert np.median(cosines.max(axis=1)) > 0.95


def test_the_seed_alone_decides_the_result(monkeypatch):
    network = with_hubs(600)
    first = factorise(ppmi(network), 30, seed=3)
    monkeypatch.setattr(parallel, "THREADS", parallel.THREADS + 3)
    x = ppmi(network)
    again = factorise(x, 30, seed=3)
    np.testing.assert_array_equal(first.embedding, again.embedding)
    np.testing.assert_array_equal(first.basis, again.basis)
    assert first.rse == again.rse
    assert not np.array_equal(first.basis, factorise(x, 30, seed=4).basis)


def test_factors_are_sparse_and_rounded():
    factors = factorise(ppmi(modular()), 20)
    assert (factors.basis == 0).mean() > 0.5
    assert not (factors.embedding.view(np.uint32) % 2**16).any()
    assert not (factors.basis.view(np.uint32) % 2**12).any()


def test_empty_and_duplicate_axes_are_replaced():
    basis = np.zeros((6, 4), np.float32)
    basis[:3, 0] = basis[:3, 1] = basis[2:5, 2] = 2
    cosines = normalise_axes(basis)
    np.testing.assert_allclose(cosines, basis.T @ basis)
    np.testing.assert_allclose(cosines.diagonal(), 1, rtol=1e-6)
    assert np.linalg.cond(basis) < 5


def test_progress_rises_from_zero_to_one():
    calls = []
    factorise(ppmi(modular()), 5, progress=lambda *call: calls.append(call))
    stages, shares = zip(*calls, strict=True)
    assert set(stages) == {"Embedding"}
    assert list(shares) == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


@pytest.mark.parametrize(
    ("dimensions", "method", "message"),
    [(1, "onmtf", "from 2 to the 9"), (10, "onmtf", "not 10"), (3, "pca", "not 'pca'")],
)
def test_bad_arguments_are_named(dimensions, method, message):
    with pytest.raises(ValueError, match=message):
        factorise(ppmi(AWKWARD["path"]), dimensions, method=method)
