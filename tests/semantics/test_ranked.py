import numpy as np
import pytest
from scipy import sparse, stats

from bioaxes.arrays import incidence
from bioaxes.semantics.folding import fold
from bioaxes.semantics.ranked import normal_scores, ranked_test

GENES = 4000
VALUES = {
    "heavy tails": lambda rng: rng.standard_cauchy(GENES),
    "mostly zeros": lambda rng: rng.exponential(size=GENES) * (rng.random(GENES) < 0.05),
    "two values": lambda rng: (rng.random(GENES) < 0.1).astype(float),
}


def random_sets(rng, count, size):
    genes = rng.integers(GENES, size=count * size)
    return incidence(np.repeat(np.arange(count), size), genes, (count, GENES))


@pytest.mark.parametrize("size", [2, 3, 8, 40])
@pytest.mark.parametrize("kind", VALUES)
def test_random_sets_reach_a_p_no_more_often_than_it_says(kind, size):
    rng = np.random.default_rng(size)
    scores = normal_scores(VALUES[kind](rng))
    p = 2 * np.exp(ranked_test(random_sets(rng, 50_000, size), scores, correlation=0).log_p)
    for level in 0.05, 0.001:
        assert np.mean(p <= level) < 1.3 * level
    if kind == "heavy tails":
        assert np.mean(p <= 0.05) > 0.038


def test_without_ties_it_is_camera_on_normal_scores():
    rng = np.random.default_rng(0)
    values, sets = rng.standard_t(2, GENES), random_sets(rng, 20, 60)
    values[sets[[0]].indices] += 1
    values[:100] = np.nan
    found = ranked_test(sets, normal_scores(values))
    scores = stats.norm.ppf((stats.rankdata(values[100:]) - 0.5) / (GENES - 100))
    for row, is_in in enumerate(sets.toarray()[:, 100:]):
        inside, outside = scores[is_in], scores[~is_in]
        variance = scores.var() * ((1 + (len(inside) - 1) * 0.01) / len(inside) + 1 / len(outside))
        z = (inside.mean() - outside.mean()) / np.sqrt(variance)
        assert (found.size[row], found.mean[row]) == (len(inside), pytest.approx(inside.mean()))
        assert found.log_p[row] == pytest.approx(stats.norm.logsf(abs(z)), rel=0.03, abs=0.03)


def test_the_order_of_tied_genes_does_not_matter_and_all_ties_say_nothing():
    rng = np.random.default_rng(1)
    values, sets, order = (
        rng.poisson(1, GENES) * 1.0,
        random_sets(rng, 50, 9),
        rng.permutation(GENES),
    )
    first, second = (
        ranked_test(sets[:, own], normal_scores(values[own])) for own in (np.arange(GENES), order)
    )
    np.testing.assert_allclose(first.log_p, second.log_p, atol=1e-6)
    for flat in np.ones(GENES), np.full(GENES, np.nan):
        assert not ranked_test(sets, normal_scores(flat)).log_p.any()


def test_sets_fold_into_the_best_one_that_is_like_them():
    rows = ["11110000", "00001111", "11100000", "00011000", "00000001", "00000000"]
    sets = sparse.csr_array(np.array([[cell == "1" for cell in row] for row in rows]))
    assert fold(sets).tolist() == [0, 1, 0, 3, 1, 5]
