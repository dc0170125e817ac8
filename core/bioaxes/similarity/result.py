"""A finished run of the Similarity lens."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.data.gene_lists import Genes
from bioaxes.data.genes import GeneIndex
from bioaxes.data.report import FileReport
from bioaxes.errors import SettingError
from bioaxes.result import Result
from bioaxes.similarity import common_functions, explanations, metrics, queries
from bioaxes.similarity.corpus import VECTORS_FILE, Corpus
from bioaxes.similarity.model import Model
from bioaxes.similarity.scoring import Scorer
from bioaxes.similarity.settings import FOR_PAIRS, FOR_RANKING, MEASURES, METRICS, MODEL, Method


class Similarity(Result):
    """One organism's annotations and term embeddings, and perhaps a model with its test scores.

    The `method` of a query is any of measure, combine, aspect and iea, as in `bioaxes similarity
    score`.
    """

    LENS = "similarity"
    FILES = frozenset(
        {"summary.json", "inputs.json", "corpus.json", "genes.parquet", "terms.parquet"}
        | {"annotations.npz", "definitions.npz", VECTORS_FILE}
    )
    OPTIONAL_FILES = frozenset({"model.json", "model.npz", "scores.parquet", "held_out.parquet"})

    @property
    def headline(self) -> str:
        genes = f"{self.summary['genes']:,} genes"
        if "model.json" not in self.bundle.files:
            return f"{genes}, classic measures only"
        metric, value = next(iter(self.held_out_scores.items()))
        return f"{genes}, {METRICS[metric]} {value:.2f} on unseen genes"

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus(self.bundle)

    @cached_property
    def model(self) -> Model | None:
        return Model.load(self.bundle, self.corpus) if "model.json" in self.bundle.files else None

    @property
    def needed_model(self) -> Model:
        if self.model is None:
            raise SettingError("This run has no model. Make one with: bioaxes similarity train")
        return self.model

    @cached_property
    def inputs(self) -> list[FileReport]:
        """What was read, mapped and dropped."""
        return [FileReport.model_validate(file) for file in self.bundle.json("inputs.json")]

    @cached_property
    def fold_scores(self) -> pd.DataFrame:
        """Columns fold, method, metric, value and pairs."""
        self.needed_model  # noqa: B018
        return self.bundle.table("scores.parquet")

    @cached_property
    def scores(self) -> pd.DataFrame:
        """Each method on unseen genes: method, metric, value, sd, folds and pairs."""
        return metrics.summarised(self.fold_scores)

    @property
    def held_out_scores(self) -> dict[str, float]:
        """deepSimDEF's, by metric. The first is the main one."""
        own = self.summary.get(MEASURES[MODEL], {})
        return {metric: np.nan if own[metric] is None else own[metric] for metric in own}

    def scorer(self, **method: Any) -> Scorer:
        chosen = Method.checked(method)
        measure = chosen.measure or (MODEL if "model.json" in self.bundle.files else "lin")
        # The model ignores `combine`. Fixing it keeps one cached scorer, and one set of embeddings.
        combine = FOR_PAIRS if measure == MODEL else chosen.combine or FOR_PAIRS
        same = {"measure": measure, "combine": combine}
        scorer: Scorer = self._scorer(chosen.model_copy(update=same))
        return scorer

    def ranker(self, **method: Any) -> Scorer:
        """Return the scorer of `nearest`, which has another default for `combine`."""
        return self.scorer(**method | {"combine": method.get("combine") or FOR_RANKING})

    def score(self, gene: str, other: str, **method: Any) -> float:
        """Return two genes' similarity; NaN if they have terms in no common aspect."""
        scorer = self.scorer(**method)
        rows = (np.array([row]) for row in self._pair(scorer, gene, other))
        return float(scorer.grid(*rows)["score"].item())

    def every_measure(self, gene: str, other: str, iea: str = "with") -> pd.DataFrame:
        """Return two genes' scores by each classic measure, in each aspect."""
        scorer = self.scorer(measure="lin", iea=iea)
        return _every_measure(scorer, *self._pair(scorer, gene, other)).copy()

    def explain(self, gene: str, other: str, **method: Any) -> pd.DataFrame:
        """Return the terms behind two genes' score, led by those of the functions they share."""
        scorer = self.scorer(**method)
        return explanations.explain(scorer, *self._pair(scorer, gene, other))

    def shared(self, gene: str, other: str, **method: Any) -> pd.DataFrame:
        """Return the functions that two genes share, the best supported first."""
        scorer = self.scorer(**method)
        return common_functions.shared(scorer, *self._pair(scorer, gene, other))

    def nearest(self, gene: str, **method: Any) -> pd.DataFrame:
        """Rank all genes by their similarity to one."""
        scorer = self.ranker(**method)
        return _nearest(scorer, queries.find_gene(scorer, gene)).copy()

    def matrix(self, genes: Genes, **method: Any) -> queries.GeneMatrix:
        """Compare the genes of a list with each other, and cluster them."""
        return queries.gene_matrix(self.scorer(**method), genes)

    def nearest_terms(self, term: str) -> pd.DataFrame:
        """Rank an aspect's terms by the cosine of their pretrained embeddings with one term's."""
        row = queries.find_term(self.corpus, term)
        return queries.nearest_terms(self.corpus, self.corpus.vectors, row)

    def gene_embeddings(self) -> pd.DataFrame:
        """Return the model's vector for each gene that has a term in its aspects."""
        scorer = self.scorer(measure=MODEL)
        rows = np.flatnonzero(scorer.term_counts)
        genes = self.corpus.genes[["gene", "symbol"]].iloc[rows]
        return _beside(genes, scorer.embedded[rows])

    def term_embeddings(self, *, trained: bool = False) -> pd.DataFrame:
        """Return each term's pretrained vector, or the model's."""
        vectors = self.needed_model.table if trained else self.corpus.exact_vectors()
        return _beside(self.corpus.terms, vectors)

    def losses(self) -> pd.DataFrame:
        design = self.needed_model.design
        curves = {"training_loss": design.training_loss, "validation_loss": design.validation_loss}
        return pd.DataFrame({"epoch": np.arange(len(design.training_loss)) + 1} | curves)

    def tables(self) -> dict[str, pd.DataFrame]:
        genes = queries.term_counts(self.corpus)
        if self.model is None:
            return {"genes": genes}
        held_out = genes.index.isin(self.bundle.table("held_out.parquet")["row"])
        return {
            "scores": self.scores,
            "folds": self.fold_scores,
            "loss": self.losses(),
            "genes": genes.assign(role=np.where(held_out, "held out", "")),
        }

    def gene_list_index(self) -> GeneIndex:
        return self.corpus.index

    def check(self) -> None:
        corpus = self.corpus
        if corpus.annotations.direct.shape != (len(corpus.genes), len(corpus.terms)):
            raise ValueError("The annotations do not fit the genes and terms.")
        if corpus.vectors.shape != (len(corpus.terms), corpus.definitions.axes.shape[1]):
            raise ValueError("The term vectors do not fit the terms.")
        if (corpus.definition_rows < 0).any() or not self.inputs or not corpus.curated.by_aspect:
            raise ValueError("Some terms have no definition.")
        some = corpus.annotated[:2]
        for measure in [*corpus.term_measures, *[MODEL] * bool(self.model)]:
            self.scorer(measure=measure).grid(some, some)
        corpus.index.find("")

    def _pair(self, scorer: Scorer, gene: str, other: str) -> tuple[int, int]:
        return queries.find_gene(scorer, gene), queries.find_gene(scorer, other, "other")

    @cached_property
    def _scorer(self) -> Any:
        def make(method: Method) -> Scorer:
            return Scorer(self.corpus, self.model if method.measure == MODEL else None, method)

        return lru_cache(maxsize=16)(make)


_every_measure = lru_cache(maxsize=8)(queries.every_measure)
_nearest = lru_cache(maxsize=8)(queries.nearest_genes)


def _beside(names: pd.DataFrame, vectors: Array) -> pd.DataFrame:
    columns = [f"d{number}" for number in range(vectors.shape[1])]
    return names.reset_index(drop=True).join(pd.DataFrame(vectors, columns=columns))
