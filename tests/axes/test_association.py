import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse, stats

from axes.literal_axes import literal_p_values
from bioaxes.axes import association
from bioaxes.axes.association import Families, associate, benjamini_hochberg, gene_weights, p_values


def random_case(rng, genes, sizes, axes=4):
    """Heavy-tailed, overlapping axes, as real ones are."""
    basis = rng.pareto(2, (genes, axes)) * (rng.random((genes, axes)) < 0.4) + np.eye(genes, axes)
    members = np.array([rng.permutation(genes) < size for size in sizes])
    return sparse.csr_array(members), basis


def every_draw(members, basis, draws, seed):
    everything = np.ones((members.shape[0], basis.shape[1]), bool)
    return p_values(members, gene_weights(basis), draws=draws, seed=seed, never_stop=everything)


def spelled_out(families, genes):
    """Yield each draw of the families as a whole order of the genes."""
    for shuffle, offsets in zip(families.genes, families.offsets, strict=True):
        left_over = shuffle[-1, : genes % shuffle.shape[1]]
        for draw in range(len(offsets)):
            blocks = (offsets + draw) % len(offsets)
            yield np.r_[shuffle[:-1, blocks].T.ravel(), left_over]


@settings(max_examples=20, deadline=None, derandomize=True)
@given(genes=st.integers(5, 400), draws=st.integers(1, 160), seed=st.integers(0, 99))
def test_counts_equal_a_plain_loop_over_the_same_orders(genes, draws, seed):
    rng = np.random.default_rng(seed)
    sizes = [1, 2, genes // 2, genes - 1, genes, *rng.integers(1, genes, 5)]
    members, basis = random_case(rng, genes, sizes)
    weights = association.fixed_point(gene_weights(basis)).T.astype(np.int64)
    families = Families.draw(np.random.default_rng(seed), genes, association.FAMILIES_AT_ONCE)
    orders = list(spelled_out(families, genes))[:draws]
    assert all(sorted(order) == list(range(genes)) for order in orders)

    hits = sum(
        np.array([weights[order[:size]].sum(axis=0) for size in sizes]) >= members @ weights
        for order in orders
    )
    np.testing.assert_array_equal(every_draw(members, basis, draws, seed), (hits + 1) / (draws + 1))


def test_p_values_agree_with_independent_shuffles():
    rng, genes, draws = np.random.default_rng(1), 700, 20_000
    members, basis = random_case(rng, genes, [4, 4, 5, 9, 30, 100, 350, 690], axes=6)
    literal = literal_p_values(members, basis, (rng.permutation(genes) for _ in range(draws)))
    errors = (every_draw(members, basis, draws, 0) - literal) / np.sqrt(
        2 * literal * (1 - literal) / draws + 1e-9
    )
    assert np.abs(errors).max() < 4


def test_draws_of_one_family_are_nearly_as_good_as_independent_ones():
    members, basis = random_case(np.random.default_rng(2), 1500, [4, 12, 30, 200, 750] * 3)
    repeats = np.array([every_draw(members, basis, 2560, seed) for seed in range(60)])
    binomial = repeats.mean(axis=0) * (1 - repeats.mean(axis=0)) / 2560
    assert np.mean(repeats.var(axis=0, ddof=1) / binomial) < 1.3


def test_stopping_early_keeps_small_p_exact_and_large_p_close():
    members, basis = random_case(np.random.default_rng(3), 500, [4, 10, 50, 200] * 50)
    exact = every_draw(members, basis, 20_000, 0)
    early = p_values(members, gene_weights(basis), draws=20_000, seed=0, never_stop=exact < 0)
    small = exact < association.ENOUGH_HITS / 20_000
    assert small.any()
    np.testing.assert_array_equal(early[small], exact[small])
    np.testing.assert_allclose(early, exact, rtol=0.3)


def test_ties_count_as_hits():
    basis = np.repeat(np.eye(2), 10, axis=0)
    members = sparse.csr_array(np.arange(20)[None] < 2)
    p = every_draw(members, basis, 50_000, 0)[0]
    assert p[0] == pytest.approx(10 / 20 * 9 / 19, abs=0.01)
    assert p[1] == 1


def test_correction_equals_scipys():
    p = np.random.default_rng(0).random((20, 50)).round(2) ** 3
    np.testing.assert_allclose(benjamini_hochberg(p), stats.false_discovery_control(p, axis=1))


@settings(max_examples=15, deadline=None, derandomize=True)
@given(genes=st.integers(5, 400), draws=st.integers(1, 160), seed=st.integers(0, 99))
def test_two_sides_equal_a_plain_loop_over_absolute_values(genes, draws, seed):
    rng = np.random.default_rng(seed)
    sizes = [1, 2, genes // 2, genes - 1, genes, *rng.integers(1, genes, 5)]
    members, basis = random_case(rng, genes, sizes)
    basis *= rng.choice([-1, 1], basis.shape)
    weights = association.fixed_point(gene_weights(basis)).T.astype(np.int64)
    families = Families.draw(np.random.default_rng(seed), genes, association.FAMILIES_AT_ONCE)
    hits = sum(
        np.abs([weights[order[:size]].sum(axis=0) for size in sizes]) >= np.abs(members @ weights)
        for order in list(spelled_out(families, genes))[:draws]
    )
    p, coordinates = (hits + 1) / (draws + 1), members @ np.linalg.pinv(basis.T)

    tested = associate(members, basis, draws=draws, seed=seed, sides="two")
    best = np.arange(len(sizes)), tested["axis"]
    np.testing.assert_allclose(
        np.abs(tested["coordinate"]), np.abs(coordinates).max(axis=1), atol=1e-9
    )
    np.testing.assert_allclose(tested["coordinate"], coordinates[best], atol=1e-9)
    np.testing.assert_array_equal(tested["p"], p[best])
    np.testing.assert_allclose(tested["q"], stats.false_discovery_control(p, axis=1)[best])


def test_two_sides_count_a_tie_at_zero_once():
    members, weights = sparse.csr_array(np.arange(20)[None] < 2), np.eye(20, 2, k=-5)
    everything = np.ones((1, 2), bool)
    assert (
        p_values(members, weights, draws=500, seed=0, never_stop=everything, sides="two") == 1
    ).all()


def test_only_two_sides_find_a_term_at_the_negative_end():
    basis = np.random.default_rng(0).normal(0, 0.1, (200, 3))
    basis[:10, 1] -= 1
    members = sparse.csr_array(np.arange(200)[None] < 10)
    one, two = (associate(members, basis, draws=2000, seed=0, sides=s) for s in ("one", "two"))
    assert one["q"][0] > 0.05
    assert (two["axis"][0], two["p"][0]) == (1, 1 / 2001)
    assert two["coordinate"][0] < 0
