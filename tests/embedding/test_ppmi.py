import numpy as np
import pytest
from scipy import sparse

from bioaxes.embedding.panel_product import WIDTH, multiply, sparse_transpose, zero_panel
from bioaxes.embedding.ppmi import ppmi
from embedding.graphs import AWKWARD, modular
from embedding.literal_embedding import literal_ppmi

NETWORKS = AWKWARD | {"modular": modular()}


@pytest.mark.parametrize("name", NETWORKS)
def test_ppmi_matches_the_literal_formula(name):
    x, expected = ppmi(NETWORKS[name]), literal_ppmi(NETWORKS[name])
    np.testing.assert_allclose(x.toarray(), expected, atol=2e-5)
    assert x.squared_norm() == pytest.approx(np.square(expected).sum(), rel=1e-5, abs=1e-8)


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint8, np.int64, np.float64])
def test_the_adjacency_type_does_not_matter(dtype):
    # A hub of 300 neighbours would overflow a degree counted in one byte.
    network = sparse.block_diag([modular(0), modular(1)], format="lil")
    network[0, 1:301] = network[1:301, 0] = 1
    network = sparse.csr_array(network)
    np.testing.assert_array_equal(ppmi(network.astype(dtype)).toarray(), ppmi(network).toarray())


def test_rounding_leaves_no_entries_in_a_star():
    assert not ppmi(AWKWARD["star"]).toarray().any()


def test_times_matches_a_dense_product():
    network = modular()
    x = ppmi(network)
    rng = np.random.default_rng(0)
    factor = rng.normal(size=(x.genes, 7)).astype(np.float32) * (rng.random((x.genes, 7)) < 0.3)
    expected = literal_ppmi(network) @ factor[x.rows]
    np.testing.assert_allclose(x.times(factor)[x.rows], expected, atol=1e-4)


def test_multiply_matches_a_dense_product_and_clears_empty_rows():
    rng = np.random.default_rng(0)
    matrix = rng.random((50, 9), np.float32) * (rng.random((50, 9)) < 0.4)
    matrix[:, [0, 4, 8]] = 0
    panel, out = zero_panel(50), zero_panel(9)
    panel[:] = rng.random((50, WIDTH))
    out[:] = np.nan
    multiply(sparse_transpose(matrix), panel, out)
    np.testing.assert_allclose(out, matrix.T @ panel, rtol=1e-5)


def test_progress_rises_from_zero_to_one():
    calls = []
    ppmi(modular(), progress=lambda *call: calls.append(call))
    stages, shares = zip(*calls, strict=True)
    assert set(stages) == {"Random walks (PPMI)"}
    assert list(shares) == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
