import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

from bioaxes.similarity import metrics, training
from bioaxes.similarity.baselines import ridge_effects
from bioaxes.similarity.folds import MATCHED, gene_blocks, split
from bioaxes.similarity.pairs import Negatives, Pairs, pair_keys
from bioaxes.similarity.running import score_pairs, train_similarity


@pytest.fixture
def hubs():
    """Links among 300 genes of very unequal degree, and what draws negatives for them."""
    rng = np.random.default_rng(0)
    ends = np.unique(np.sort((300 * rng.random((4000, 2)) ** 1.5).astype(int)), axis=0)
    ends = ends[ends[:, 0] != ends[:, 1]]
    links = Pairs(*ends.T, np.ones(len(ends)))
    return links, Negatives(links, np.ones(300, int), rng)


def keys(pairs):
    return set(pair_keys(pairs.first, pairs.second).tolist())


def test_negatives_are_new_pairs_and_matched_ones_keep_each_degree(hubs):
    links, negatives = hubs
    matched = negatives.matched(links)
    kept, swapped = matched[matched.values == 1], matched[matched.values == 0]
    for drawn in negatives.uniform(), swapped:
        assert len(keys(drawn)) == len(drawn) == pytest.approx(len(links), rel=0.002)
        assert not keys(drawn) & keys(links)
        assert (drawn.first != drawn.second).all()
    degrees = [np.bincount(np.r_[p.first, p.second], minlength=300) for p in (kept, swapped)]
    assert np.abs(degrees[0] - degrees[1]).sum() <= 2 * (len(links) - len(kept))


@pytest.mark.parametrize("kind", ["uniform", "matched", "both"])
def test_no_test_gene_is_trained_validated_or_cut_off_on(hubs, kind):
    links, negatives = hubs
    pairs = links + negatives.uniform()
    blocks = gene_blocks(pairs, 300, 3, seed=0)
    assert np.bincount(blocks).tolist() == [100] * 3
    fold = split(pairs, blocks == 1, negatives, kind, np.random.default_rng(0))
    assert [*fold.tests] == ["", MATCHED]
    assert all((blocks[test.genes] == 1).all() for test in fold.tests.values())
    for seen in fold.training, fold.validation, fold.checks, *fold.plain, *fold.cutoffs.values():
        assert (blocks[seen.genes] != 1).all()
        assert 0.35 < seen.values.mean() < 0.65
    new = ~np.isin(np.arange(300), fold.training.genes)
    assert (new[fold.checks.first] | new[fold.checks.second]).all()


@pytest.mark.parametrize("seed", range(5))
def test_metrics_equal_their_definitions(seed):
    rng = np.random.default_rng(seed)
    labels = (rng.random(60) < 0.4).astype(float)
    scores = np.round(labels * seed / 4 + rng.normal(size=60), 1)
    gaps = np.subtract.outer(scores[labels == 1], scores[labels == 0])
    assert metrics.auroc(scores, labels) == pytest.approx(
        (gaps > 0).mean() + (gaps == 0).mean() / 2
    )
    assert metrics.spearman(scores, labels) == pytest.approx(stats.spearmanr(scores, labels)[0])
    best = max(
        stats.hmean([labels[scores >= c].mean(), (scores >= c)[labels == 1].mean()]) for c in scores
    )
    assert metrics.f1(scores, labels, metrics.best_cutoff(scores, labels)) == pytest.approx(best)


def test_the_ridge_control_equals_a_dense_solution(hubs):
    rng = np.random.default_rng(0)
    direct, pairs = rng.random((300, 25)) < 0.2, hubs[0] + hubs[1].uniform()
    summed = direct[pairs.first].astype(float) + direct[pairs.second]
    centred = summed - summed.mean(axis=0)
    weights = np.linalg.solve(centred.T @ centred + 100 * np.eye(25), centred.T @ pairs.values)
    effects = ridge_effects(sparse.csr_array(direct), pairs)
    expected = centred @ weights + pairs.values.mean()
    np.testing.assert_allclose(effects[pairs.first] + effects[pairs.second], expected, atol=1e-5)


def test_training_and_scoring_run_the_same_network(shipped, monkeypatch):
    for module, name in (
        (training, "TERM_DROPOUT"),
        (training.neural_net, "DROPOUT"),
        (training.neural_net, "FEATURE_DROPOUT"),
    ):
        monkeypatch.setattr(module, name, 0)
    model, genes, rng = shipped.model, shipped.corpus.annotations, np.random.default_rng(0)
    rows, ends = (
        np.sort(rng.choice(shipped.corpus.annotated, 40, False)),
        rng.integers(40, size=(2, 32)),
    )
    pairs = Pairs(*rows[ends], rng.integers(2, size=32).astype(float))
    learner = training._Learner(genes, model.design, model.start, pairs, 32 * 8, rng)
    learner.room = 64
    batch = {"winners": learner._winners(rows, np.asarray(training._keys(model.table)))}
    batch |= {
        "ends": ends,
        "overlaps": learner.overlaps,
        "targets": learner.targets,
        "noise": learner._noise(),
    }
    weights = model.layers | {"table": model.table}
    loss = training.jax.jit(training._batch_loss, static_argnums=2)(
        weights, batch, "classification"
    )
    chances = model.scores(model.outputs(genes, pairs.first, pairs.second))
    assert loss == pytest.approx(
        -np.log(np.where(pairs.values, chances, 1 - chances)).mean(), rel=1e-3
    )
    np.testing.assert_array_equal(
        model.scores(model.outputs(genes, pairs.second, pairs.first)), chances
    )


def test_a_network_is_learnt_and_all_methods_share_the_test_pairs(evaluated):
    run, reported = evaluated
    table = metrics.by_method(run.scores)
    assert [*table] == ["f1", "auroc", "f1_matched", "auroc_matched"]
    assert len(table) == 1 + 7 * 5 + 2 + 2
    assert table["auroc"]["deepSimDEF"] > 0.85
    assert table["auroc_matched"]["Ridge control"] == pytest.approx(0.5, abs=0.05)
    assert (run.fold_scores.groupby(["fold", "metric"])["pairs"].nunique() == 1).all()
    losses = run.losses()
    assert losses["training_loss"].iloc[-1] < losses["training_loss"].iloc[0]
    assert losses["validation_loss"].idxmin() + 1 == run.model.design.best_epoch
    live = [value for name, value in reported if name == "Validation loss"]
    assert live[: len(losses)] == losses["validation_loss"].tolist()


def test_regression_stops_early_and_owes_nothing_to_the_test_pairs(toy_files, write, monkeypatch):
    monkeypatch.setattr(training, "PATIENCE", 2)
    rng = np.random.default_rng(0)
    genes = np.flatnonzero(np.arange(160) % 20 < 14)
    pairs = pd.DataFrame(
        np.unique(np.sort(rng.choice(genes, (900, 2))), axis=0), columns=["a", "b"]
    )
    values = 50 + 10 * (pairs["a"] // 20 + pairs["b"] // 20) + rng.normal(0, 10, len(pairs))
    pairs = ("toy" + pairs.astype(str)).assign(value=values)

    def trained(pairs):
        path = write(
            "pairs.tsv", pairs.to_csv(sep="\t", index=False, header=["gene1", "gene2", "r"])
        )
        return train_similarity(
            **toy_files, pairs=path, folds=3, vectors="random", overlaps="without"
        )

    run = trained(pairs)
    assert run.held_out_scores["pearson"] > 0.85
    assert len(run.losses()) == run.model.design.best_epoch + 2 < 60
    assert score_pairs(pairs, run=run).table["score"].mean() == pytest.approx(values.mean(), abs=8)

    held_out = run.tables()["genes"].query("role == 'held out'")["symbol"]
    touched = pairs["a"].isin(held_out) | pairs["b"].isin(held_out)
    other = trained(pairs.assign(value=values.where(~touched, -values))[::-1])
    assert other.held_out_scores["pearson"] == pytest.approx(-run.held_out_scores["pearson"])
    assert other.bundle.read("model.npz") == run.bundle.read("model.npz")


def test_a_model_scores_genes_of_other_annotations(evaluated, toy_files, write):
    rows = [["gene", "term"], ["x", "GO:0000300"], ["y", "GO:0000200"], ["z", "GO:0000305"]]
    files = toy_files | {"annotations": write("new.tsv", rows)}
    scored = score_pairs([("x", "y"), ("x", "z")], run=evaluated[0], **files)
    assert scored.method.startswith("deepSimDEF")
    assert scored.table["score"][0] > scored.table["score"][1]
