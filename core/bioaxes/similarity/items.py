"""The figures, tables and files of a Similarity run."""

import io
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from threading import Lock

import numpy as np
import pandas as pd

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.wording import axis_title
from bioaxes.data.report import FileReport
from bioaxes.errors import SettingError
from bioaxes.export.items import Item, Sheets
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style
from bioaxes.similarity import queries
from bioaxes.similarity.figures.accuracy import comparison, loss_curves
from bioaxes.similarity.figures.genes import MOST_DRAWN, gene_heatmap
from bioaxes.similarity.figures.terms import nearest_terms, pair_terms, shared_functions
from bioaxes.similarity.pair_files import read_pairs
from bioaxes.similarity.result import Similarity
from bioaxes.similarity.scored_pairs import ScoredPairs, side_by_side
from bioaxes.similarity.scoring import Scorer
from bioaxes.similarity.settings import MODEL, SimilarityView
from bioaxes.store import runs
from bioaxes.store.gene_lists import referred

NEIGHBOURS = 20
MOST_UPLOADED_PAIRS = 100_000
_SCORING = Lock()
"""Two parts of the page ask at once, and the second can wait for the first one's answer."""


def _needed(view: SimilarityView, *names: str) -> list[str]:
    for name in names:
        if not getattr(view, name).strip():
            raise SettingError(f"Give --{name}.", field=name)
    return [getattr(view, name) for name in names]


@lru_cache(maxsize=8)
def drawn_matrix(scorer: Scorer, genes: str | tuple[str, ...]) -> queries.GeneMatrix:
    """Compute a gene matrix once for both the figure and the text beside it."""
    listed = referred(genes) if isinstance(genes, str) else genes
    return queries.gene_matrix(scorer, listed, MOST_DRAWN)


def _pair(result: Similarity, view: SimilarityView, style: Style) -> Chart:
    gene, other = _needed(view, "gene", "other")
    return pair_terms(result.scorer(**view.method), gene, other, style)


def _shared(result: Similarity, view: SimilarityView, style: Style) -> Chart:
    gene, other = _needed(view, "gene", "other")
    return shared_functions(result.scorer(**view.method), gene, other, style)


def _asked_genes(result: Similarity, view: SimilarityView) -> str:
    return f"{view.gene} {view.other}"


def _measures(result: Similarity, view: SimilarityView) -> Sheets:
    gene, other = _needed(view, "gene", "other")
    return {"measures": result.every_measure(gene, other, view.iea)}


def _list(result: Similarity, view: SimilarityView, style: Style) -> Chart:
    scorer = result.scorer(**view.method)
    matrix = drawn_matrix(scorer, _needed(view, "genes")[0])
    return gene_heatmap(matrix, scorer, "Functional similarity of the listed genes", style)


def _nearest(result: Similarity, view: SimilarityView) -> Sheets:
    return {"nearest": result.nearest(*_needed(view, "gene"), **view.method)}


def _neighbours(result: Similarity, view: SimilarityView, style: Style) -> Chart:
    scorer = result.ranker(**view.method)
    own = result.corpus.genes.iloc[queries.find_gene(scorer, *_needed(view, "gene"))]
    nearest = result.nearest(view.gene, **view.method)["gene"].head(NEIGHBOURS)
    matrix = drawn_matrix(scorer, (own["gene"], *nearest))
    return gene_heatmap(matrix, scorer, f"{own['symbol']} and its most similar genes", style)


def _axis(result: Similarity, view: SimilarityView, style: Style) -> Chart:
    if view.axis is None:
        raise SettingError("This figure shows one axis. Give --axis.", field="axis")
    scorer, atlas = result.scorer(**view.method), runs.of_kind(Atlas, runs.opened(view.atlas))
    matrix = drawn_matrix(scorer, tuple(queries.axis_genes(result.corpus, atlas, view.axis)))
    return gene_heatmap(matrix, scorer, axis_title(atlas.axis(view.axis)), style)


def scored_file(result: Similarity, view: SimilarityView) -> ScoredPairs:
    """Score the view's file of pairs by each of its measures."""
    path = referred(*_needed(view, "pairs"))
    if not isinstance(path, Path):
        raise SettingError("--pairs is no file. Check its path.", field="pairs")
    names = dict.fromkeys(view.measures.replace(",", " ").lower().split() or [view.measure or ""])
    methods = (view.method | {"measure": name or None} for name in names)
    # A model's aspects are fixed, so the chosen aspect is for the other measures.
    scorers = (
        result.scorer(**own | {"aspect": "all"} if own["measure"] == MODEL else own)
        for own in methods
    )
    with _SCORING:
        return _scored_file(tuple(scorers), path, view.columns)


@lru_cache(maxsize=2)
def _scored_file(scorers: tuple[Scorer, ...], path: Path, columns: str) -> ScoredPairs:
    report = FileReport(role="pairs", file=path.name)
    given = read_pairs(path, columns or None, report)
    if len(given.cells) > MOST_UPLOADED_PAIRS:
        raise SettingError(
            f"{path.name} has {len(given.cells):,} pairs, and the limit here is "
            f"{MOST_UPLOADED_PAIRS:,}. Split it, or use the command: bioaxes similarity score",
            field="pairs",
        )
    return side_by_side(scorers, given, report)


def _vectors(table: Callable[[Similarity], pd.DataFrame]) -> Item:
    def as_npz(result: Similarity, view: SimilarityView) -> bytes:
        own, buffer = table(result), io.BytesIO()
        vectors = own.select_dtypes("number").to_numpy(np.float32)
        np.savez_compressed(buffer, names=own.iloc[:, 0].to_numpy(str), vectors=vectors)
        return buffer.getvalue()

    return Item(sheets=lambda result, view: {"embeddings": table(result)}, files={"npz": as_npz})


ITEMS = {
    "comparison": Item(lambda result, view, style: comparison(result, view.metric, style)),
    "scores": Item(
        sheets=lambda result, view: {"scores": result.scores, "folds": result.fold_scores}
    ),
    "loss": Item(lambda result, view, style: loss_curves(result, style)),
    "shared": Item(_shared, subject=_asked_genes),
    "pair": Item(_pair, subject=_asked_genes),
    "measures": Item(sheets=_measures, subject=_asked_genes),
    "pairs": Item(
        files={
            "tsv": lambda result, view: scored_file(result, view).as_tsv(),
            "xlsx": lambda result, view: scored_file(result, view).as_xlsx(),
        },
        subject=lambda result, view: scored_file(result, view).inputs[0].file.split(".")[0],
        reports=lambda result, view: scored_file(result, view).inputs,
    ),
    "heatmap": Item(_list, tall=True),
    "nearest": Item(sheets=_nearest, subject=lambda result, view: view.gene),
    "neighbours": Item(_neighbours, tall=True, subject=lambda result, view: view.gene),
    "axis": Item(_axis, tall=True),
    "terms": Item(
        lambda result, view, style: nearest_terms(result, _needed(view, "term")[0], style)
    ),
    "gene-embeddings": _vectors(Similarity.gene_embeddings),
    "term-embeddings": _vectors(Similarity.term_embeddings),
    "trained-term-embeddings": _vectors(lambda result: result.term_embeddings(trained=True)),
}
