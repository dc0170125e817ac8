"""Scoring genes by any one method, classic or learned."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from bioaxes.arrays import Array, Arrays, row_sizes
from bioaxes.errors import SettingError
from bioaxes.progress import Progress, silent
from bioaxes.semantics.measure_names import IN_NATS, TERM_MEASURES
from bioaxes.similarity.corpus import Corpus
from bioaxes.similarity.genes import over_aspects
from bioaxes.similarity.model import Model
from bioaxes.similarity.neural_net import overlap_inputs
from bioaxes.similarity.settings import (
    ASPECT_NAMES,
    COMBINATIONS,
    FOR_PAIRS,
    MEASURES,
    MODEL,
    SET_MEASURES,
    Method,
)

_PAIRS_FOR_AN_AVERAGE = 500


class Scorer:
    """One method on one organism's annotations. What cannot be scored gets NaN, never 0."""

    def __init__(self, corpus: Corpus, model: Model | None, method: Method) -> None:
        self.corpus, self.method = corpus, method
        self.measure: str = method.measure or (MODEL if model else "lin")
        self.combine: str = method.combine or FOR_PAIRS
        self.model = model if self.measure == MODEL else None
        if method.iea == "without" and corpus.iea == "unknown":
            problem = "These annotations have no evidence codes, so IEA cannot be left out."
            raise SettingError(f"{problem} Use a GAF or a gene2go.", field="iea")
        self._without_iea = "without" in (method.iea, corpus.iea)
        self.genes = corpus.annotations if method.iea == "with" else corpus.curated
        present = [aspect for aspect, own in corpus.annotations.by_aspect.items() if own.nnz]
        self.aspects = present if method.aspect == "all" else [method.aspect]
        if self.measure != MODEL:
            return
        if model is None:
            problem = "This run has no model. Choose a classic --measure, or train one."
            raise SettingError(problem, field="measure")
        self.aspects = model.design.channels
        if method.aspect != "all" and self.aspects != [method.aspect]:
            raise SettingError(
                f"This model reads {' and '.join(self.aspects)}, so --aspect cannot be "
                f"{method.aspect}. Choose a classic --measure, or train a model on that aspect.",
                field="aspect",
            )

    @property
    def title(self) -> str:
        combined = f" {COMBINATIONS[self.combine]}" * (self.measure in TERM_MEASURES)
        return MEASURES[self.measure] + combined

    @property
    def description(self) -> str:
        """The title, with the aspects and the evidence."""
        aspects = (
            ASPECT_NAMES[self.aspects[0]] if len(self.aspects) == 1 else ", ".join(self.aspects)
        )
        return f"{self.title} ({aspects}{'; without IEA' * self._without_iea})"

    @property
    def is_share(self) -> bool:
        """Whether scores lie between 0 and 1."""
        if self.model:
            return self.model.design.task == "classification"
        return self.measure not in IN_NATS

    @cached_property
    def term_counts(self) -> Array:
        """For each gene, its number of terms that this method reads."""
        return np.asarray(
            np.sum([row_sizes(self.genes.by_aspect[a]) for a in self.aspects], axis=0)
        )

    @cached_property
    def embedded(self) -> Array:
        """The model's embedding of every gene."""
        assert self.model
        return self.model.embed(self.genes, np.arange(len(self.corpus.genes)))

    @property
    def lacking(self) -> str:
        """What is wrong with a gene that has no terms."""
        aspects = "" if len(self.aspects) == len(ASPECT_NAMES) else " or ".join(self.aspects) + " "
        return f"no {aspects}annotation" + " besides IEA" * self._without_iea

    def pairs(self, first: Array, second: Array, progress: Progress = silent) -> Arrays:
        """Return each pair's 'score' and, for a classic measure, its score in each aspect."""
        if self.model:
            progress(self.title, 0)
            scores = self.model.scores(self.outputs(first, second))
            scores[(self.term_counts[first] == 0) | (self.term_counts[second] == 0)] = np.nan
            return {"score": scores}
        if self.measure in SET_MEASURES:
            return self._each(lambda a: self.genes.overlaps(a, first, second)[self.measure])
        how = self.combine
        return self._each(
            lambda a: self.genes.of_pairs(self.measure, a, first, second, [how], progress)[how]
        )

    def outputs(self, first: Array, second: Array) -> Array:
        """Return the model's log-odds or standardised value for each pair."""
        assert self.model
        overlaps = overlap_inputs(self.genes, self.model.design.overlap_aspects, first, second)
        return self.model.compare(self.embedded, first, second, overlaps)

    @cached_property
    def usual_outputs(self) -> Array:
        """For each gene, the model's output with an average gene, or the median if that is higher.

        A model that learnt from a network gives its hubs a high score with any gene.
        """
        assert self.model
        rows, count = np.flatnonzero(self.term_counts), len(self.embedded)
        some = np.random.default_rng(0).choice(rows, (2, _PAIRS_FOR_AN_AVERAGE))
        overlaps = overlap_inputs(self.genes, self.model.design.overlap_aspects, *some).mean(axis=0)
        embedded = np.vstack([self.embedded, self.embedded[rows].mean(axis=0)])
        usual = self.model.compare(
            embedded, np.arange(count), np.full(count, count), np.tile(overlaps, (count, 1))
        )
        return np.asarray(np.maximum(usual, np.median(usual[rows])))

    def grid(self, rows: Array, columns: Array) -> Arrays:
        """Return `pairs` for all of rows × columns."""
        if self.measure in TERM_MEASURES:
            how = self.combine
            return self._each(
                lambda a: self.genes.of_grid(self.measure, a, rows, columns, [how])[how]
            )
        shape = len(rows), len(columns)
        first, second = np.triu_indices(len(rows)) if rows is columns else np.indices(shape)
        grids = {}
        for name, scores in self.pairs(rows[first.ravel()], columns[second.ravel()]).items():
            grids[name] = np.empty(shape, scores.dtype)
            grids[name][first.ravel(), second.ravel()] = scores
            if rows is columns:
                grids[name][second, first] = scores
        return grids

    def _each(self, in_aspect: Callable[[str], Array]) -> Arrays:
        scores = {aspect: in_aspect(aspect) for aspect in self.aspects}
        return {"score": over_aspects(list(scores.values()))} | (scores if len(scores) > 1 else {})
