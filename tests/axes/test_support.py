import numpy as np
import pytest
from scipy import sparse, stats

import bioaxes
from bioaxes.axes import support
from bioaxes.axes.association import associate
from bioaxes.axes.overlap import chance_log_p, overlap_log_p


@pytest.fixture
def case():
    rng = np.random.default_rng(0)
    gene_axis = rng.integers(-1, 5, 300)
    members = rng.random((40, 300)) < rng.uniform(0.02, 0.9, (40, 1))
    members[0] = gene_axis == 2
    return members, gene_axis


def literal_log_p(members, gene_axis, axis):
    on_axis = gene_axis == axis
    shared = members[:, on_axis].sum(axis=1)
    return stats.hypergeom.logsf(shared - 1, len(gene_axis), members.sum(axis=1), on_axis.sum())


@pytest.mark.parametrize("axis", [0, 2])
def test_overlap_p_equals_scipys(case, axis):
    members, gene_axis = case
    found = overlap_log_p(sparse.csr_array(members), gene_axis, np.full(40, axis), 5)
    np.testing.assert_allclose(found, literal_log_p(members, gene_axis, axis), atol=1e-8)


def test_chance_scores_are_the_best_over_all_terms_for_shuffled_genes(case):
    members, gene_axis = case
    shuffled = np.random.default_rng([7, 1]).spawn(1)[0].permutation(gene_axis)
    literal = [literal_log_p(members, shuffled, axis).min() for axis in range(5)]
    found = chance_log_p(sparse.csr_array(members), gene_axis, 5, seed=7)[0]
    np.testing.assert_allclose(found, literal, rtol=1e-5)


def test_support_q_is_an_empirical_false_discovery_rate():
    chance = np.array([[-3.0, -1, -1, -1]] * 9)
    q = support.support_q(np.array([-2.0, np.nan, -9, -8]), chance)
    np.testing.assert_allclose(q, [1 / 3, np.nan, 0.05, 0.05])
    assert support.verdicts(q).tolist() == ["chance level", "no terms", "supported", "supported"]


def test_shuffled_genes_annotate_many_axes_but_support_next_to_none(human):
    """The published test passes 3–6% of terms and about a fifth of the axes by chance."""
    shuffle = np.random.default_rng(0).permutation(len(human.genes))
    members = human.dataset.term_genes[:, shuffle].tocsr()
    tested = associate(members, human.basis, draws=100_000, seed=0)
    attached = tested["q"] <= 0.05
    assert 0.02 < attached.mean() < 0.07
    assert 0.12 < len(set(tested["axis"][attached])) / 500 < 0.3

    gene_axis = human.geometry["axis"]
    scores = np.full(500, np.nan)
    log_p = overlap_log_p(members, gene_axis, tested["axis"], 500)
    np.fmin.at(scores, tested["axis"][attached], log_p[attached])
    q = support.support_q(scores, chance_log_p(members, gene_axis, 500, seed=0))
    assert (q <= support.SUPPORTED_Q).sum() <= 2


def test_only_supported_axes_are_named_after_a_term():
    atlas = bioaxes.load("mouse")
    named = atlas.axes["label"].str.lower().isin(atlas.terms["name"].str.lower())
    assert named.tolist() == (atlas.axes["support"] == support.SUPPORTED).tolist()
    order = atlas.axes["support"].map(support.VERDICTS.index)
    assert order.is_monotonic_increasing
