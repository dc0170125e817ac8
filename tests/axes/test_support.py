import networkx as nx
import numpy as np
import pytest
from scipy import sparse, stats

import bioaxes
from bioaxes.arrays import row_sizes
from bioaxes.axes import support
from bioaxes.axes.association import associate
from bioaxes.embedding.local.factors import factorise_locally


def literal_log_p(holds, sets):
    shared = holds.astype(int) @ sets.T
    log_p = stats.hypergeom.logsf(
        shared - 1, sets.shape[1], sets.sum(axis=1), holds.sum(axis=1)[:, None]
    )
    return np.where(shared > 1, log_p, 0).min(axis=1)


def test_scores_and_their_shuffles_equal_scipys():
    rng = np.random.default_rng(0)
    holds = rng.random((6, 300)) < rng.uniform(0.02, 0.3, (6, 1))
    sets = rng.random((12, 300)) < rng.uniform(0.02, 0.9, (12, 1))
    sets[0], degrees = holds[2], rng.integers(1, 99, 300)
    found = support.measure_support(
        sparse.csr_array(holds), sparse.csr_array(sets), degrees, seed=7
    )
    real = literal_log_p(holds, sets)
    np.testing.assert_allclose(found["log_p"], real, atol=1e-5)
    orders = support.shuffles_by_degree(degrees, np.random.default_rng([7, 1]))
    chance = np.array([literal_log_p(holds, sets[:, order]) for order in orders])
    usual = chance.mean(axis=0)
    np.testing.assert_allclose(
        found["q"], support.support_q(real - usual, chance - usual), atol=0.02
    )
    assert np.flatnonzero(found["q"] <= support.SUPPORTED_Q).tolist() == [2]


def test_shuffles_move_genes_and_keep_their_degrees(human):
    degrees = row_sizes(human.dataset.adjacency)
    order = next(support.shuffles_by_degree(degrees, np.random.default_rng(0)))
    assert sorted(order) == list(range(len(degrees)))
    assert (order != np.arange(len(order))).mean() > 0.95
    assert np.quantile(np.abs(np.log(degrees[order] / degrees)), 0.98) < 0.1


def test_support_q_is_an_empirical_false_discovery_rate():
    q = support.support_q(np.array([-2.0, -1.5, -9, -8]), np.array([[-3.0, -2, -1, -1]] * 9))
    np.testing.assert_allclose(q, [0.475, 0.475, 0.05, 0.05])
    verdicts = support.verdicts(q, np.array([0.9, 0.2, 0, 1]), np.array([0.9, 0.9, 0, np.nan]))
    assert verdicts.tolist() == ["uncharacterised", "chance level", "supported", "supported"]


def test_shuffled_genes_annotate_many_of_the_papers_axes(paper):
    """The published test passes 3–6% of terms and about a fifth of the axes by chance."""
    shuffle = np.random.default_rng(0).permutation(len(paper.genes))
    tested = associate(
        paper.dataset.term_genes[:, shuffle].tocsr(), paper.basis, draws=100_000, seed=0
    )
    attached = tested["q"] <= 0.05
    assert 0.02 < attached.mean() < 0.07
    assert 0.12 < len(set(tested["axis"][attached])) / 500 < 0.3


def supported(membership, sets, degrees):
    q = support.measure_support(membership, sets, degrees, seed=0)["q"]
    return (q <= support.SUPPORTED_Q).sum()


@pytest.mark.parametrize("run", ["human", "human-paper"])
def test_shuffled_annotations_support_next_to_no_axis(run):
    atlas = bioaxes.load(run)
    shuffle = np.random.default_rng(0).permutation(len(atlas.genes))
    sets = atlas.dataset.naming_sets.genes[:, shuffle].tocsr()
    assert supported(atlas.membership, sets, row_sizes(atlas.dataset.adjacency)) <= 2


def test_a_rewired_network_supports_next_to_no_axis():
    dataset = bioaxes.load("mouse").dataset
    graph = nx.from_scipy_sparse_array(dataset.adjacency)
    nx.double_edge_swap(graph, 3 * len(graph.edges), max_tries=10**7, seed=0)
    rewired = nx.to_scipy_sparse_array(graph, weight=None, format="csr")
    membership = factorise_locally(rewired).basis.T.tocsr()
    assert supported(membership, dataset.naming_sets.genes, row_sizes(rewired)) <= 2
