import json
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse, stats
from scipy.sparse.csgraph import shortest_path

import bioaxes
from bioaxes.axes.evaluation import term_pairs
from bioaxes.axes.evaluation.clusters import cosine_clusters, enriched_terms
from bioaxes.axes.evaluation.contrasts import Sample, compared
from bioaxes.axes.evaluation.graphs import UNREACHED, SetDistances, densities, hops
from bioaxes.axes.evaluation.tables import evaluation_tables, measure_table
from bioaxes.axes.evaluation_result import BETTER, NO_BETTER, TOO_FEW, UNTESTED, Evaluation
from bioaxes.axes.figures.stability import refit_curves, stability_histogram
from bioaxes.axes.interactions import low_lin_axes
from bioaxes.figures.style import Style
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
    every = np.arange(6)
    overlapping = sparse.csr_array(
        np.array([every < 3, every < 2, np.isin(every, [3, 5]), every < 1])
    )
    np.testing.assert_allclose(densities(path, overlapping), [2 / 3, 1, 0, np.nan])
    sets = sparse.csr_array(np.array([every < 2, every == 5]))
    means = SetDistances(path, every).between(sets, sets)
    np.testing.assert_array_equal(means, [[1, 4.5], [4.5, np.nan]])


def test_genes_in_separate_parts_have_no_distance():
    parts = nx.to_scipy_sparse_array(nx.Graph([(0, 1), (1, 2), (3, 4)]))
    sets = sparse.csr_array(np.array([[1, 0, 1, 1, 0], [0, 0, 0, 0, 1], [0, 1, 0, 0, 0]], bool))
    means = SetDistances(parts, np.arange(5)).between(sets, sets)
    np.testing.assert_array_equal(means, [[2, 1, 1], [1, np.nan, np.nan], [1, np.nan, np.nan]])


def test_axis_means_equal_the_literal_ones(monkeypatch):
    monkeypatch.setattr(term_pairs, "TERMS_AT_ONCE", 7)
    rng = np.random.default_rng(0)
    values, axis = rng.random((40, 40)), np.append(rng.choice([-1, 0, 2, 5], 39), 9)
    values = np.where(values * values.T < 0.05, np.nan, values * values.T)
    within, across = term_pairs.axis_means(lambda a, b: values[np.ix_(a, b)], axis)
    own = [np.flatnonzero(axis == number) for number in (0, 2, 5, 9)]
    pairs = [np.nanmean([values[pair] for pair in combinations(terms, 2)]) for terms in own[:3]]
    others = [np.nanmean(values[terms][:, (axis >= 0) & (axis != axis[terms[0]])]) for terms in own]
    np.testing.assert_allclose(within, [*pairs, np.nan])
    np.testing.assert_allclose(across, others)


def test_the_tests_equal_scipys():
    rng = np.random.default_rng(0)
    real, reference, shuffled = rng.normal(1, 1, 30), rng.normal(1.4, 1, 30), rng.normal(2, 2, 12)
    row = compared("", Sample("", False, real, reference), Sample("", False, shuffled, 1.5))
    assert row.real.p == pytest.approx(stats.ttest_rel(real, reference, alternative="less").pvalue)
    both = (
        stats.ttest_ind(*samples, equal_var=False, alternative="less").pvalue
        for samples in ((real, shuffled), (real - reference, shuffled - 1.5))
    )
    assert row.p == pytest.approx(max(both))


def test_a_small_p_never_contradicts_the_means_beside_it():
    """As with Reactome's gene overlap: mostly 0, and a few large values in the reference."""
    values, reference = np.repeat([0, 0.01], [700, 300]), np.repeat([0, 0.5], [980, 20])
    assert stats.mannwhitneyu(values, reference, alternative="greater").pvalue < 1e-28
    row = compared("", *[Sample("", True, values, reference)] * 2)
    assert row.real.value < row.real.reference
    assert (row.real.p > 0.5, row.verdict) == (True, NO_BETTER)


def test_a_measure_must_beat_the_shuffle_in_its_value_and_in_its_lead():
    noise = np.random.default_rng(0).normal(0, 0.01, 20)

    def verdict(value, reference, shuffled=noise):
        return compared(
            "", Sample("", True, value + noise, reference), Sample("", True, shuffled, 0)
        ).verdict

    assert [verdict(1, 0), verdict(1, 1), verdict(0, -1), verdict(-1, 0)] == [BETTER] + [
        NO_BETTER
    ] * 3
    assert verdict(1, 0, np.array([0, 0.1, np.nan])) == TOO_FEW


def test_enrichment_equals_the_literal_test():
    rng = np.random.default_rng(0)
    labels = rng.integers(4, size=200)
    members = rng.random((30, 200)) < np.where(labels == rng.integers(4, size=(30, 1)), 0.12, 0.02)
    annotated = members.any(axis=0)
    found = enriched_terms(sparse.csr_array(members), labels, 4, 0.05)
    assert 0 < found.nnz < 30
    for cluster, terms in enumerate(map(np.flatnonzero, found.toarray())):
        own = annotated & (labels == cluster)
        p = stats.hypergeom.sf(
            members[:, own].sum(axis=1) - 1, annotated.sum(), members.sum(axis=1), own.sum()
        )
        assert terms.tolist() == np.flatnonzero(stats.false_discovery_control(p) <= 0.05).tolist()


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_clusters_follow_direction_not_length(form):
    embedding = np.array([[1, 0], [90, 1], [0, 1], [2, 70], [0, 0]], np.float32)
    labels = cosine_clusters(form(embedding), 2, np.random.default_rng(0))
    assert labels[0] == labels[1] != labels[2] == labels[3] != labels[4] == -1


@pytest.mark.parametrize("method", ["local", "onmtf"])
def test_an_evaluation_tells_modules_from_shuffled_genes_and_stays_with_its_run(toy, write, method):
    toy = toy | {"method": method}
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
    assert shuffled.terms_pct < axes.terms_pct / 3
    for row in (row for row in result.measures if row.name.startswith("Network")):
        assert row.real.p < 0.001
        assert row.verdict == (BETTER if row.shuffled else TOO_FEW)
        assert row.shuffled is None or row.shuffled.p > 0.001
    density = next(row for row in result.measures if row.name.startswith("Network density"))
    assert density.verdict == BETTER
    if method == "local":
        assert shuffled.terms_pct < 20
        assert density.real.value == pytest.approx(atlas.axes["density"].mean())
    within = result.measures[0].real
    assert (within.value, within.reference) == pytest.approx(
        (atlas.summary["lin"], atlas.summary["lin_random"])
    )
    assert result.measures[-1].name.startswith("Network distance, GO BP to complexes")
    assert sum(degree.terms for degree in result.degrees) == 17


def test_the_command_and_its_tables_give_the_same_verdicts(toy, tmp_path):
    run = bioaxes.run(**toy).record.id
    said = CliRunner().invoke(main, ["evaluate", run, "--out", str(tmp_path / "out")]).stdout
    verdicts = pd.read_csv(tmp_path / "out/verdicts.tsv", sep="\t", index_col="topic")
    assert said.startswith("The axes beat chance.\n  Annotations support 8 of 8 axes")
    assert all(text in said for text in [*verdicts["verdict"], *verdicts["evidence"]])
    assert verdicts["favourable"]["complexes"] == "unknown"
    assert "--complexes" in verdicts["evidence"]["complexes"]
    exported = pd.read_csv(bioaxes.save(bioaxes.load(run), "evaluation", tmp_path), sep="\t")
    assert BETTER in set(exported["verdict"])
    for row in exported.itertuples():
        assert any(row.name in line and row.verdict in line for line in said.splitlines())


def test_annotations_of_random_genes_do_not_beat_chance(toy, write):
    rng = np.random.default_rng(0)
    sets = [[f"set {n}", "", *9_000_000 + rng.permutation(160)[:12]] for n in range(30)]
    run = bioaxes.run(**toy | {"annotations": write("random.gmt", sets)}).record.id
    bioaxes.evaluate(run)
    verdicts = evaluation_tables(bioaxes.load(run))["verdicts"].set_index("topic")
    assert verdicts["verdict"]["chance"] == "The axes do not beat chance."
    assert verdicts["favourable"]["terms"] == "no"


def test_an_evaluation_of_the_first_version_opens_with_one_lin_and_no_rank_tests():
    def row(name, real, shuffled):
        contrasts = (
            {"value": value, "reference": at, "p": 2e-28} for value, at in (real, shuffled)
        )
        return dict(zip(("real", "shuffled"), contrasts, strict=True), name=name, against="")

    grouping = {"name": "Axes", "groups": 500, "terms_pct": 50, "groups_pct": 50}
    stored = {
        "groupings": [grouping | {"coherence": 0.53}, grouping | {"coherence": 0.63}],
        "measures": [
            row("Lin similarity, terms of one axis", (0.38, 0.16), (0.52, 0.16)),
            row("Path in GO, terms of different axes", (6.5, 6.8), (6.7, 6.8)),
            row("Network density, genes of one axis", (0.19, 0.003), (0.003, 0.003)),
            row("Network distance, GO BP to GO MF genes of one axis", (2.5, 2.5), (2.8, 2.9)),
        ],
        "correlations": [],
        "degrees": [],
    }
    result = Evaluation.model_validate_json(json.dumps(stored))
    table = measure_table(result)
    assert table["real_value"].tolist() == [0.53, 6.5, 0.19, 2.5]
    assert table["shuffled_value"].tolist() == [0.63, 6.7, 0.003, 2.8]
    assert table["better"].tolist() == ["higher", "higher", "higher", "lower"]
    assert table["verdict"].tolist() == [NO_BETTER, NO_BETTER, UNTESTED, NO_BETTER]
    assert table[["p", "real_p", "shuffled_p"]].isna().all(axis=None)
    assert Evaluation.model_validate_json(result.model_dump_json()) == result


@pytest.mark.parametrize("run", ["human", "human-paper", "human-reactome", "mouse"])
def test_a_shipped_evaluation_has_the_runs_own_similarity_and_beats_chance(run):
    atlas = bioaxes.load(run)
    tables, own = evaluation_tables(atlas), atlas.summary[atlas.similarity_column]
    assert tables["measures"]["real_value"][0] == pytest.approx(own)
    assert tables["groupings"]["coherence"][0] == pytest.approx(own)
    assert tables["verdicts"]["verdict"][0] == "The axes beat chance."
    assert f"within an axis is {own:.2f}" in tables["verdicts"]["evidence"].iloc[-1]


def test_a_local_run_shows_the_stability_of_its_own_refits(toy):
    atlas = bioaxes.run(**toy)
    assert atlas.stability is None
    chart = stability_histogram(atlas, Style())
    assert sum(sum(trace["y"]) for trace in chart.traces) == len(atlas.axes)
    assert "over 5 refits" in chart.caption
    curves = refit_curves(bioaxes.measure_stability(atlas.record.id, refits=1), Style())
    assert "start" not in curves.caption
    assert curves.traces[-1]["y"] == curves.table["stable_axes_pct"].tolist()


def test_interactions_count_their_genes_and_edges(human):
    pairs = bioaxes.interactions(human)
    assert pairs[["support", "kind"]].iloc[0].tolist() == ["supported", "own genes"]
    for pair in pairs.iloc[::25].itertuples():
        own = set(human.members_of(pair.axis).index)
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
