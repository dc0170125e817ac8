"""Training on some genes and testing on others, with the same test pairs for every method."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Arrays
from bioaxes.bundle import Bundle, Files, encode
from bioaxes.data.report import FileReport
from bioaxes.errors import InputError, SettingError
from bioaxes.progress import Progress, measured
from bioaxes.similarity import baselines, metrics
from bioaxes.similarity.corpus import Corpus
from bioaxes.similarity.folds import Fold, gene_blocks, split
from bioaxes.similarity.model import Design, Model
from bioaxes.similarity.pairs import Negatives, Pairs, channel_masks, usable_pairs
from bioaxes.similarity.settings import MEASURES, MODEL, RIDGE, SimilaritySettings


class Task:
    """Pairs to learn from. Making one checks them, so that a fault shows before any long work."""

    def __init__(
        self,
        corpus: Corpus,
        rows: pd.DataFrame,
        target: str,
        settings: SimilaritySettings,
        report: FileReport,
    ) -> None:
        """`rows` has the columns a, b and value, and `target` is the value's name."""
        present = [aspect for aspect, own in corpus.annotations.by_aspect.items() if own.nnz]
        if settings.aspect not in ("all", *present):
            problem = f"The annotations have no {settings.aspect} terms, only {', '.join(present)}."
            raise SettingError(f"{problem} Choose another --aspect.", field="aspect")
        aspects: list[str] = present if settings.aspect == "all" else [settings.aspect]
        self.settings, self.masks = settings, channel_masks(corpus, aspects)
        self.given = usable_pairs(rows, corpus, self.masks, report)
        if not self.given.values.any():
            raise InputError(report.file, "all its values are 0. Choose another --target.")
        if settings.negatives and not self.given.are_labelled:
            problem = "--negatives applies to labels of 1 and 0, and these pairs have other values."
            raise SettingError(f"{problem} Leave it out.", field="negatives")
        self.design = Design.model_validate(
            {
                "aspects": aspects,
                "pretrained": settings.vectors == "pretrained",
                "overlaps": settings.overlaps == "with",
                "task": "classification" if self.given.are_labelled else "regression",
                "target": target,
            }
        )

    def cross_validate(
        self, corpus: Corpus, tested: int, progress: Progress
    ) -> tuple[Files, dict[str, Any]]:
        """Train and test on the first `tested` folds. Nothing is chosen on test pairs.

        Returns the first fold's model and all folds' scores as files, and a run's summary.
        """
        settings, pairs = self.settings, self.given
        rng, negatives, kind = np.random.default_rng([settings.seed, 1]), None, ""
        if self.design.task == "classification":
            negatives = Negatives(pairs[pairs.values == 1], self.masks, rng)
            kind = settings.negatives or ("both" if pairs.values.all() else "uniform")
            pairs = pairs + negatives.uniform() if pairs.values.all() else pairs
        blocks = gene_blocks(pairs, len(corpus.genes), settings.folds, settings.seed)
        folds = [split(pairs, blocks == block, negatives, kind, rng) for block in range(tested)]

        files, learned = (
            encode({"held_out.parquet": pd.DataFrame({"row": np.where(blocks == 0)[0]})}),
            [],
        )
        for number, fold in enumerate(folds):
            stage = f"Training, fold {number + 1} of {tested}" if tested > 1 else "Training"
            model, scores = _learn(corpus, self.design, fold, settings, stage, progress)
            files = model | files
            learned.append(scores)
        table = _compare(corpus, self.design, folds, learned, progress)

        own = (
            table[table["method"] == MEASURES[MODEL]].groupby("metric", sort=False)["value"].mean()
        )
        summary = {
            "task": self.design.task,
            "pairs": len(self.given),
            "training_pairs": len(folds[0].training) + len(folds[0].validation),
            "test_pairs": sum(len(fold.tests[""]) for fold in folds),
            "test_genes": int(np.isin(blocks, range(tested)).sum()),
            "folds": tested,
            "negatives": kind,
            "own_negatives": bool(negatives and not self.given.values.all()),
            MEASURES[MODEL]: {metric: None if np.isnan(v) else v for metric, v in own.items()},
        }
        return files | encode({"scores.parquet": table}), summary


def _compare(
    corpus: Corpus, design: Design, folds: list[Fold], learned: list[Arrays], progress: Progress
) -> pd.DataFrame:
    """Return the columns fold, method, metric, value and pairs."""
    judged = [_judged(fold) for fold in folds]
    every = sum(judged[1:], judged[0])
    classic = baselines.classic_scores(corpus.annotations, design.channels, every, progress)
    rows, start = [], 0
    for number, fold in enumerate(folds):
        own = slice(start, start := start + len(judged[number]))
        for method, values in (learned[number] | {m: s[own] for m, s in classic.items()}).items():
            rows += [(number, method, *row) for row in _metrics(fold, values)]
    return pd.DataFrame(rows, columns=["fold", "method", "metric", "value", "pairs"])


def _judged(fold: Fold) -> Pairs:
    """Join all pairs that the methods must score: the test pairs, then those for the cut-offs."""
    first, *others = *fold.tests.values(), *fold.cutoffs.values()
    return sum(others, first)


def _learn(
    corpus: Corpus,
    design: Design,
    fold: Fold,
    settings: SimilaritySettings,
    stage: str,
    progress: Progress,
) -> tuple[Files, Arrays]:
    """Return the fold's model as files, and the scores of `_judged` by the methods that learn."""
    from bioaxes.similarity.training import train  # JAX is an extra.

    def report(done: float, training: float | None, validation: float | None) -> None:
        if training is not None and validation is not None:
            measured(progress, "Training loss", training)
            measured(progress, "Validation loss", validation)
        progress(stage, done)

    progress(stage, 0)
    validated, final = train(corpus, design, fold, settings.epochs, settings.seed, report)
    files = final.files()
    model = Model.load(Bundle(files), corpus)  # Test the model as rounded for saving.
    genes, judged = corpus.annotations, _judged(fold)
    tests = sum(map(len, fold.tests.values()))
    # The final model was also trained on the validation pairs. They are therefore scored, to choose
    # the cut-off, by the model from before that.
    parts = judged[:tests], judged[tests:]
    direct, (training, validation) = baselines.terms_in(genes, design.channels), fold.plain
    outputs, ridge = [], []
    for part, network, seen in zip(
        parts, (model, validated), (training + validation, training), strict=True
    ):
        effects = baselines.ridge_effects(direct, seen)
        outputs.append(network.outputs(genes, part.first, part.second))
        ridge.append(effects[part.first] + effects[part.second])
    return files, {MEASURES[MODEL]: np.concatenate(outputs), RIDGE: np.concatenate(ridge)}


def _metrics(fold: Fold, scores: Array) -> Iterator[tuple[str, float, int]]:
    sizes = [len(pairs) for pairs in (*fold.tests.values(), *fold.cutoffs.values())]
    parts = np.split(scores, np.cumsum(sizes)[:-1])
    for number, (ending, test) in enumerate(fold.tests.items()):
        own, values = parts[number], test.values
        if fold.cutoffs:
            cutoff = metrics.best_cutoff(
                parts[len(fold.tests) + number], fold.cutoffs[ending].values
            )
            found = {"f1": metrics.f1(own, values, cutoff), "auroc": metrics.auroc(own, values)}
        else:
            found = {
                "pearson": metrics.pearson(own, values),
                "spearman": metrics.spearman(own, values),
            }
        yield from ((name + ending, value, len(test)) for name, value in found.items())
