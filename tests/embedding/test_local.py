"""The local method, against plain versions of its steps and on networks with known groups."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, sparse
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from bioaxes.embedding.local import affinity as constants
from bioaxes.embedding.local.affinity import affinity
from bioaxes.embedding.local.factors import factorise_locally
from bioaxes.embedding.local.groups import redrawn
from bioaxes.embedding.local.tree import tree_groups

seeded = settings(max_examples=15, deadline=None, derandomize=True)


def as_network(graph):
    return nx.to_scipy_sparse_array(graph, nodelist=sorted(graph), dtype=np.float32, format="csr")


def groups_of(matrix):
    return {frozenset(np.flatnonzero(row).tolist()) for row in matrix.toarray()}


def axes_of(graph):
    return groups_of(factorise_locally(as_network(graph)).basis.T)


def random_network(seed, genes, share, weighted=False):
    rng = np.random.default_rng(seed)
    weights = rng.choice([0.25, 0.5, 1, 1], (genes, genes)) if weighted else 1.0
    upper = np.triu(weights * (rng.random((genes, genes)) < share), 1)
    upper[0, 1:4] = 1
    return upper + upper.T


def literal_affinity(w):
    degrees = (w > 0).sum(axis=1)
    scale = 1 / np.sqrt((w**2).sum(axis=1) + constants.UNSEEN_PARTNERS)
    vote = [2 / d**0.5 if 0 < d <= constants.LARGEST_GO_BETWEEN else 0 for d in degrees]
    linked, unlinked = (part * np.outer(scale, scale) for part in (w * (w @ w + w), w * vote @ w))
    np.fill_diagonal(unlinked, 0)
    return np.maximum(linked, unlinked * (unlinked > constants.WEAKEST_UNLINKED))


@seeded
@given(st.integers(0, 99), st.integers(8, 120), st.sampled_from([0.05, 0.2, 0.5]), st.booleans())
def test_affinity_is_the_formula_on_each_genes_strongest_pairs(seed, genes, share, weighted):
    w = random_network(seed, genes, share, weighted)
    found, literal = affinity(sparse.csr_array(w)).toarray(), literal_affinity(w)
    np.testing.assert_array_equal(found, found.T)
    np.testing.assert_allclose(found, literal * (found > 0), atol=1e-4)
    last = np.sort(literal, axis=1)[:, -min(constants.STRONGEST_PAIRS, genes)]
    assert found[literal > last[:, None] + 2e-4].all()
    assert not found[literal < np.minimum.outer(last, last) - 2e-4].any()


@seeded
@given(st.integers(0, 99), st.integers(4, 70))
def test_the_tree_is_scipys_average_linkage(seed, genes):
    similarity = squareform(np.random.default_rng(seed).random(genes * (genes - 1) // 2))
    _, nodes = hierarchy.to_tree(hierarchy.average(1 - squareform(similarity)), rd=True)
    literal = {frozenset(node.pre_order()) for node in nodes if node.count >= 3}
    assert groups_of(tree_groups(sparse.csr_array(similarity))) == literal


@seeded
@given(st.integers(0, 99))
def test_redrawing_equals_a_plain_loop(seed):
    w, rng = random_network(seed, 60, 0.15 + seed % 2 / 2), np.random.default_rng(seed)
    x = affinity(sparse.csr_array(w)).toarray()
    groups = np.array([rng.permutation(60) < size for size in (3, 3, 5, 8, 30)])
    signed = sparse.csr_array(np.where(w > 0, x, -x))
    found, densities, closest = redrawn(sparse.csr_array(groups), signed, 0.6, 0.9)
    for number, inside in enumerate(groups):
        means = x[inside].sum(axis=0) / (inside.sum() - inside)
        density, has_edge = means[inside].mean(), (w * x)[inside].any(axis=0)
        binds_all = (w * x)[inside].all(axis=0) & (inside.sum() >= 5)
        needed = np.select([inside, binds_all], [0.6, 0.9 * 0.75], 0.9)
        kept = has_edge & (means >= needed * density)
        np.testing.assert_allclose(found.toarray()[number], means * kept)
        assert (densities[number], closest[number]) == pytest.approx(
            (density, means[~inside].max())
        )


def test_separate_complexes_of_any_size_are_each_one_axis():
    sizes = [3, 3, 4, 7, 12, 40, 150]
    graph = nx.disjoint_union_all(map(nx.complete_graph, sizes))
    assert axes_of(graph) == set(map(frozenset, nx.connected_components(graph)))


def test_a_shared_subunit_is_a_member_of_both_machines():
    first, second = set(range(12)), set(range(11, 23))
    graph = nx.compose(nx.complete_graph(first), nx.complete_graph(second))
    assert axes_of(graph) == {frozenset(first), frozenset(second)}


def test_weights_tell_groups_apart_where_edges_cannot():
    graph = nx.complete_graph(24)
    nx.set_edge_attributes(
        graph, {(a, b): 1 + 9 * (a // 8 == b // 8) for a, b in graph.edges}, "weight"
    )
    assert axes_of(graph) >= {frozenset(range(first, first + 8)) for first in (0, 8, 16)}


def test_a_network_without_groups_has_no_axes():
    assert axes_of(nx.star_graph(3000)) == set()


@pytest.mark.parametrize("seed", range(3))
def test_the_factors_are_sparse_independent_and_fit_best(seed):
    network = as_network(nx.planted_partition_graph(12, 10, 0.7, 0.03, seed=seed))
    factors = factorise_locally(network)
    basis, embedding = factors.basis.toarray(), factors.embedding.toarray()
    assert min(basis.min(), embedding.min()) == 0
    np.testing.assert_allclose(np.linalg.norm(basis, axis=0), 1, rtol=1e-5)
    assert np.linalg.matrix_rank(basis) == basis.shape[1]
    shared = (basis > 0).T @ (basis > 0).astype(int)
    jaccard = shared / (np.add.outer(shared.diagonal(), shared.diagonal()) - shared)
    assert np.triu(jaccard, 1).max() <= 0.5
    planted = np.repeat(np.eye(12), 10, axis=0).T @ (basis > 0)
    assert (2 * planted / (10 + shared.diagonal())).max(axis=1).min() > 0.75

    x = affinity(network).toarray()
    x += np.diag(x.max(axis=1))
    assert factors.rse == pytest.approx(
        np.square(x - embedding @ basis.T).sum() / np.square(x).sum(), abs=1e-4
    )
    least = sum(optimize.nnls(basis, row)[1] ** 2 for row in x) / np.square(x).sum()
    assert factors.rse == pytest.approx(least, abs=0.01)
    np.testing.assert_array_equal(factorise_locally(network, 5).basis.toarray(), basis[:, :5])
