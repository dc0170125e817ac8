import numpy as np
import pytest
from scipy import sparse, stats

from bioaxes.directions import chance, mapping, markers
from bioaxes.directions.enrichment import enrichment_scores
from bioaxes.directions.pie import informative_genes, interpret
from bioaxes.directions.selection import inside
from bioaxes.directions.settings import DirectionsSettings
from bioaxes.errors import SettingError
from directions import literal_pie

ALL_GENES = DirectionsSettings(keep_all_genes=True)


def by_gene(x):
    return sparse.csr_array(np.asarray(x, np.float32).T)


def study(seed, dimensions=2, samples=120, genes=50):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(samples, dimensions)) * np.arange(1, dimensions + 1) + 5
    logs = stats.zscore(points) @ rng.normal(0, 0.6, (dimensions, genes)) + rng.normal(size=genes)
    return rng.poisson(np.exp(logs)).astype(float), points, rng


def prepared(x, points, settings=ALL_GENES):
    return informative_genes(by_gene(x), points, [""] * x.shape[1], settings)


@pytest.mark.parametrize("seed", range(4))
def test_markers_are_those_of_the_literal_filter(seed, monkeypatch):
    monkeypatch.setattr(
        markers, "NEIGHBOURS", 6
    )  # Few enough for the ranks and their ties to bite.
    monkeypatch.setattr(markers, "GENES_AT_ONCE", 8)
    x, _, rng = study(seed, genes=150)
    x[:4, 8:] = 0
    if seed % 2:
        x = (x * rng.lognormal(0, 0.4, x.shape)).astype(np.float32)
    found, passed = markers.find_markers(by_gene(x), [""] * 150, 0.25)
    assert found.tolist() == literal_pie.markers(x, neighbours=6).tolist()
    assert 5 < len(found) < passed["specific"] < passed["expressed"] < 150


def test_modes_are_counted_as_on_the_whole_grid():
    rng, verdicts = np.random.default_rng(0), []
    for spread in np.geomspace(0.01, 3, 120):
        values = rng.lognormal(1, spread, rng.integers(1, 60))
        verdicts.append(markers.is_multimodal(values, 0.25))
        assert verdicts[-1] == (literal_pie.peaks(values) >= 2)
    assert 20 < sum(verdicts) < 100


def test_the_housekeeping_rule_takes_ribosomes_and_mitochondria_only():
    dropped = ["RPL13A", "RPS4Y1", "RPLP0", "MRPL12", "MT-CO1", "Rps27l", "mt-Nd1", "RPL7P9"]
    kept = ["RPS6KA1", "RPS19BP1", "MTOR", "MT2A", "Rps6kb1", "rpl-7A", "RPA1"]
    assert [s for s in dropped + kept if markers.HOUSEKEEPING.fullmatch(s)] == dropped


@pytest.mark.parametrize("dimensions", [2, 3])
def test_directions_eigengenes_and_scores_are_the_literal_ones(dimensions):
    x, points, rng = study(dimensions, dimensions)
    x[:, 7] = x[:, 3]  # A tie.
    x[:, 1] = 60 - np.minimum(x[:, 2], 60)  # High, and against its set's mean: the sign flips.
    genes, _, test = prepared(x, points)
    directions, r = zip(*(literal_pie.direction(gene, points) for gene in x.T), strict=True)
    assert np.allclose(test.directions, directions)
    assert np.allclose(genes["r"], r)
    sets = sparse.csr_array(rng.random((40, 50)) < rng.uniform(0.15, 0.8, (40, 1)))
    aims, scores, _ = test.observe(sets)
    for row, members in enumerate(sets.toarray()):
        aim, score = literal_pie.score(x, points, test.directions, np.flatnonzero(members))
        assert np.allclose(aims[row], aim, atol=2e-3)
        assert scores[row] == pytest.approx(score)


def test_the_calibrated_null_repeats_every_step_for_each_random_set():
    x, points, rng = study(5)
    test, sizes = prepared(x, points)[2], np.array([4, 5, 9, 35])
    members = np.array([rng.permutation(50)[:35] for _ in range(60)], np.int32)
    literal = [
        [literal_pie.score(x, points, test.directions, row[:size])[1] for row in members]
        for size in sizes
    ]
    errors = np.abs(np.array(test.calibrated_null(members, sizes)) - literal)
    assert np.mean(errors < 1e-9) > 0.95  # Their eigengenes are rough, so two ranks may swap.
    assert errors.max() < 0.03


def test_published_p_is_the_share_of_all_sets_that_score_as_high():
    from itertools import combinations

    x, points, _ = study(6, genes=14)
    every = enrichment_scores(np.array([*combinations(range(1, 15), 4)]), 14)
    scores = np.quantile(every, [0.3, 0.9, 0.99], method="nearest")
    null = prepared(x, points)[2].published_null
    found = chance.compare(
        scores, np.full(3, 4), null, chance.PUBLISHED, genes=14, draws=20_000, seed=0
    )
    assert found.p == pytest.approx([(every >= s - 1e-12).mean() for s in scores], rel=0.15)


def test_random_sets_pass_the_calibrated_test_one_time_in_twenty():
    x, points, rng = study(7, genes=200)
    sets = sparse.csr_array(rng.random((3000, 200)).argsort() < rng.integers(4, 12, (3000, 1)))
    settings = DirectionsSettings(keep_all_genes=True, draws=2000)
    terms = interpret(by_gene(x), points, sets, symbols=[""] * 200, settings=settings).terms
    assert 0.035 < (terms["p"] < 0.05).mean() < 0.065
    assert (terms["p_published"] < 0.05).mean() > 0.1
    assert terms["q"].tolist() == pytest.approx(stats.false_discovery_control(terms["p"]))


def test_a_lone_true_set_gets_the_draws_that_its_q_needs():
    scores, sizes = np.r_[2, np.full(99, 0.5)], np.full(100, 4)
    null = prepared(*study(8)[:2])[2].calibrated_null
    found = chance.compare(scores, sizes, null, chance.CALIBRATING, genes=50, draws=500, seed=0)
    assert found.p[0] * len(scores) < 0.05


@pytest.mark.parametrize("dimensions", [2, 3])
def test_spearman_finds_the_highest_rank_correlation(dimensions):
    x, points, rng = study(9, dimensions, genes=6)
    directions, r = mapping.spearman(by_gene(x), points)
    tried = mapping.unit(rng.normal(size=(300, dimensions))) @ points.T
    for gene, direction, found in zip(x.T, directions, r, strict=True):
        assert stats.spearmanr(gene, points @ direction).statistic == pytest.approx(found)
        assert (
            stats.spearmanr(np.vstack([gene, tried]), axis=1).statistic[0, 1:].max() < found + 0.01
        )
    assert np.array_equal(mapping.spearman(by_gene(x**3), points)[0], directions)
    weights = rng.random((1, 6)).astype(np.float32)
    aim = mapping.spearman_aim(by_gene(x), points, rng)(np.arange(6)[None], weights)
    assert np.allclose(aim, mapping.spearman(by_gene(x @ weights.T), points)[0], atol=0.02)


def test_turning_and_moving_the_embedding_turns_the_directions_and_keeps_p():
    x, points, rng = study(10)
    sets, turn = (
        sparse.csr_array(rng.random((20, 50)) < 0.3),
        stats.ortho_group.rvs(2, random_state=1),
    )
    settings = DirectionsSettings(draws=500)
    first, second = (
        interpret(by_gene(x), own, sets, symbols=[""] * 50, settings=settings).terms.sort_index()
        for own in (points, 3 * points @ turn - 40)
    )
    assert np.allclose(first[["x", "y"]] @ turn, second[["x", "y"]])
    assert np.allclose(first["p"], second["p"], atol=0.005)


def test_data_with_nothing_to_find_is_explained():
    x, points, _ = study(11)
    with pytest.raises(SettingError, match="lie on a line"):
        prepared(x, points[:, [0, 0]])
    with pytest.raises(SettingError, match="Too few samples"):
        prepared(x[:19], points[:19])
    with pytest.raises(SettingError, match="of 50, 0 reach 2"):
        prepared(x / 1e4, points, DirectionsSettings())
    x[:, :2] = [0, 3]
    assert prepared(x, points)[0].index.tolist() == list(range(2, 50))


def test_a_polygon_need_not_be_convex():
    points = np.random.default_rng(0).uniform(-1, 3, (500, 2))
    ell = np.array([[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]])
    expected = (points > 0).all(axis=1) & (points < 2).all(axis=1) & (points < 1).any(axis=1)
    assert np.array_equal(inside(points, ell), expected)
