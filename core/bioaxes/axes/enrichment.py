"""The axes that a list of genes loads on."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, row_sizes
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.geometry import FAR_OUT, directions
from bioaxes.axes.saddlepoint import log_p_of_sums
from bioaxes.data.gene_lists import GeneList, Genes, read_gene_list
from bioaxes.data.report import FileReport
from bioaxes.errors import SettingError
from bioaxes.statistics import benjamini_hochberg, from_log, tail_log_p

HIT_Q = 0.05
TOP_SCORE = 63


@dataclass(frozen=True)
class Enrichment:
    axes: pd.DataFrame
    """Every axis by rising p, with the list's genes that lie far out on it."""
    genes: GeneList
    background: GeneList | None
    drawn_from: int
    """The number of genes that the list is compared with, its own included."""

    @property
    def reports(self) -> list[FileReport]:
        return [given.report for given in (self.genes, self.background) if given]

    @property
    def hits(self) -> pd.DataFrame:
        """The significant axes, but for those on which no gene of the list lies far out."""
        return self.axes[(self.axes["q"] <= HIT_Q) & (self.axes["genes"] > 0)]


def enrich(atlas: Atlas, genes: Genes, *, background: Genes | None = None) -> Enrichment:
    """Test whether genes point along each axis more than as many random genes do.

    Both lists are a `Path`, a text or the genes one by one. The random genes come from
    `background`, and by default from the whole network.
    """
    listed, (scores, counts) = _read(atlas, genes, "list"), _scores(atlas)
    rows, pool = listed.rows, np.arange(len(scores))
    others = None if background is None else _read(atlas, background, "background")
    if others:
        pool = np.union1d(others.rows, rows)
        counts = _histograms(scores[pool])
        others.report.note("added from the list", len(pool) - len(others.rows), unit="genes")
    if len(rows) == len(pool):
        raise SettingError(
            "The list is the whole background, so nothing is left to compare it with. Give a "
            "shorter list or a wider background.",
            field="background",
        )
    sums = scores[rows].sum(axis=0, dtype=int)
    log_p = log_p_of_sums(counts, sums, len(rows))
    expected = counts @ np.arange(TOP_SCORE + 1) * len(rows) / len(pool)
    p = from_log(log_p)
    tested = pd.DataFrame(
        {"p": p, "q": benjamini_hochberg(p), "fold": sums / np.maximum(expected, 1e-9)}
    ).join(_behind(atlas, rows, np.flatnonzero(p <= HIT_Q)))
    about = atlas.axes[["axis", "label", "support", "support_q", "stability"]]
    table = about.join(tested).loc[np.argsort(log_p, kind="stable")]
    table = table.fillna({"genes": 0, "symbols": "", "term": ""}).astype({"genes": int})
    return Enrichment(table, listed, others, len(pool))


def _read(atlas: Atlas, genes: Genes, role: str) -> GeneList:
    found = read_gene_list(genes, atlas.dataset.gene_index, role=role)
    if not len(found.rows):
        examples = ", ".join(found.unrecognised[:3])[:80]
        own = ", ".join(atlas.genes.nlargest(2, "partners")["symbol"])
        raise SettingError(
            f"No gene of the {role} is in this network ({examples or 'it is empty'}). Check the "
            f"species: this run has genes such as {own}.",
            field=role,
        )
    return found


@lru_cache(maxsize=2)
def _scores(atlas: Atlas) -> tuple[Array, Array]:
    """Score genes by their cosine with each axis, so that hubs and other genes weigh the same."""
    scores = np.rint(TOP_SCORE * directions(atlas.coordinates).toarray()).astype(np.uint8)
    return scores, _histograms(scores)


def _histograms(scores: Array) -> Array:
    return np.array([np.bincount(axis, minlength=TOP_SCORE + 1) for axis in scores.T])


def _behind(atlas: Atlas, rows: Array, axes: Array) -> pd.DataFrame:
    """Name, for some axes, the listed genes far out on each, and its term that fits them best."""
    coordinates, members = atlas.coordinates[rows].toarray(), atlas.dataset.term_genes
    is_far = (coordinates >= FAR_OUT * coordinates.max(axis=1, keepdims=True)) & (coordinates > 0)
    symbols, names = atlas.genes["symbol"].to_numpy()[rows], atlas.terms["name"].to_numpy()
    term_axis, sizes = atlas.terms["axis"].fillna(-1).to_numpy(int), row_sizes(members)
    shared = members[:, rows].astype(np.int32) @ is_far[:, axes]
    found = []
    for column, axis in enumerate(axes.tolist()):
        far = np.flatnonzero(is_far[:, axis])
        terms = np.flatnonzero((term_axis == axis) & (shared[:, column] > 1))
        log_p = tail_log_p(shared[terms, column], sizes[terms], len(far), members.shape[1])
        leading = symbols[far[np.argsort(-coordinates[far, axis], kind="stable")]]
        term = names[terms[log_p.argmin()]] if len(terms) else ""
        found.append((len(far), " ".join(leading), term))
    return pd.DataFrame(found, axes, ["genes", "symbols", "term"])
