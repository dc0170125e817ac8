import networkx as nx
import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse, stats
from scipy.sparse.csgraph import shortest_path

import bioaxes
from bioaxes.axes.evaluation.clusters import cosine_clusters, enriched_terms
from bioaxes.axes.evaluation.graphs import UNREACHED, densities, hops, set_distances
from bioaxes.axes.interactions import low_lin_axes
from bioaxes_dashboard.main import main


@settings(max_examples=10, deadline=None, derandomize=True)
@given(nodes=st.integers(2, 700), seed=st.integers(0, 99))
def test_hops_equal_scipys_shortest_paths(nodes, seed):
    graph = nx.to_scipy_sparse_array(nx.gnm_random_graph(nodes, nodes, seed))
    targets = np.random.default_rng(seed).permutation(nodes)[:50]
    literal = np.minimum(shortest_path(graph, unweighted=True), UNREACHED)[:, targets]
    np.testing.assert_array_equal(hops(graph, np.arange(nodes), targets), literal)


def test_densities_and_distances_of_gene_sets():
    path = nx.to_scipy_sparse_array(nx.path_graph(6))
    assert densities(path, np.array([0, 0, 0, 1, -1, 1]), 3).tolist() == pytest.approx([2 / 3, 0])
    every = np.arange(6)
    sets = sparse.csr_array(np.array([every < 2, every == 5]))
    means = set_distances(hops(path, every, every), every, sets, sets)
    np.testing.assert_array_equal(means, [[1, 4.5], [4.5, np.nan]])


def test_enrichment_equals_the_literal_test():
    rng = np.random.default_rng(0)
    labels = rng.integers(4, size=200)
    members = rng.random((30, 200)) < np.where(labels == rng.integers(4, size=(30, 1)), 0.12, 0.02)
    annotated = members.any(axis=0)
    found = enriched_terms(sparse.csr_array(members), labels, 4, 0.05)
    assert 0 < sum(map(len, found)) < 30
    for cluster, terms in enumerate(found):
        own = annotated & (labels == cluster)
        p = stats.hypergeom.sf(
            members[:, own].sum(axis=1) - 1, annotated.sum(), members.sum(axis=1), own.sum()
        )
        assert terms.tolist() == np.flatnonzero(stats.false_discovery_control(p) <= 0.05).tolist()


def test_clusters_follow_direction_not_length():
    embedding = np.array([[1, 0], [90, 1], [0, 1], [2, 70]], np.float32)
    labels = cosine_clusters(embedding, 2, np.random.default_rng(0))
    assert labels[0] == labels[1] != labels[2] == labels[3]


def test_an_evaluation_tells_modules_from_shuffled_genes_and_stays_with_its_run(toy, write):
    atlas = bioaxes.run(**toy)
    sets = [[f"set {n}", "", *range(9_000_000 + 20 * n, 9_000_010 + 20 * n)] for n in range(8)]
    bioaxes.run(**toy | {"annotations": write("complexes.gmt", sets)})
    assert bioaxes.side_by_side(atlas, 0)["type"].tolist() == ["GO BP", "complexes"]

    assert "Axes, genes shuffled" in CliRunner().invoke(main, ["evaluate", atlas.record.id]).stdout
    result = bioaxes.load(atlas.record.id).evaluation
    axes, *_, shuffled = result.groupings
    assert (axes.terms_pct, axes.coherence) == pytest.approx(
        (atlas.summary["terms_pct"], atlas.summary["lin"])
    )
    assert shuffled.terms_pct < 20
    for row in (row for row in result.measures if row.name.startswith("Network")):
        assert row.real.p < 0.001 < row.shuffled.p
    assert result.measures[-1].name.startswith("Network distance, GO BP to complexes")
    assert sum(degree.terms for degree in result.degrees) == 17


def test_interactions_count_their_genes_and_edges(human):
    pairs = bioaxes.interactions(human)
    assert pairs[["support", "kind"]].iloc[0].tolist() == ["supported", "own genes"]
    for pair in pairs.iloc[::25].itertuples():
        own = set(human.genes_of(pair.axis).index)
        first, second = (
            own & set(human.genes_with(term).index) for term in (pair.term_a, pair.term_b)
        )
        edges = sum(human.dataset.adjacency[a, b] for a in first - second for b in second - first)
        assert (pair.only_a, pair.shared, pair.edges) == (
            len(first - second),
            len(first & second),
            edges,
        )
        assert (pair.kind == "same genes") == (2 * pair.shared >= min(len(first), len(second)))
        assert pair.lin == human.similarity(pair.axis).loc[pair.term_a, pair.term_b] <= 0.2
    assert low_lin_axes(human)["lin"].max() < human.axes["lin"].quantile(0.1)
