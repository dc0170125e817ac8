"""A user's pairs with their scores, beside the columns that they came with."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.data.genes import AMBIGUOUS, NO_GENE, OUTSIDE
from bioaxes.data.report import FileReport
from bioaxes.export import tables
from bioaxes.progress import Progress, silent
from bioaxes.semantics.measure_names import TERM_MEASURES
from bioaxes.similarity.gene_names import with_namesakes
from bioaxes.similarity.pair_files import GivenPairs
from bioaxes.similarity.pairs import locate_ends
from bioaxes.similarity.scoring import Scorer

_NUMBER = r"[-+]?(?:(?:0|[1-9]\d{0,14})(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,3})?"
"""What loses nothing as a number: not 007, nor an ID of over 15 digits."""
_HARMLESS = r"(?s)[^-+=@].*|[-+]?[\d.,]*(?:[eE][-+]?\d+)?|-[Ii]nf"
"""What no spreadsheet would run, as the sign of a number or of a strand."""


@dataclass(frozen=True)
class ScoredPairs:
    given: pd.DataFrame
    """The pairs' own columns, as they were written."""
    scores: pd.DataFrame
    """The columns that scoring adds."""
    scorers: Sequence[Scorer]
    inputs: list[FileReport]
    gene_columns: list[str]
    """Those of `given` that name genes, and so stay text even if they hold only Entrez IDs."""

    @property
    def method(self) -> str:
        return ", ".join(scorer.description for scorer in self.scorers)

    @property
    def taxon(self) -> int | None:
        return self.scorers[0].corpus.taxon

    @cached_property
    def table(self) -> pd.DataFrame:
        """One row for each pair given: its own columns; gene_a and gene_b, unless they are among
        these; score, perhaps each aspect's score, and note."""
        texts = self.given.select_dtypes(["str"]).columns.difference(self.gene_columns)
        return self.given.assign(**{n: _typed(self.given[n]) for n in texts}).join(self.scores)

    def as_tsv(self) -> bytes:
        """Write the given cells unchanged, unless a spreadsheet would run one of a column."""
        texts = self.given.select_dtypes(["str"])
        safe = [name for name in texts if texts[name].str.fullmatch(_HARMLESS).all()]
        # The writer guards only columns of text, and would write -0.5 as '-0.5.
        return tables.as_tsv(self.given.astype(dict.fromkeys(safe, object)).join(self.scores))

    def as_xlsx(self) -> bytes:
        return tables.as_xlsx({"pairs": self.table})


def by_one_measure(
    scorer: Scorer, given: GivenPairs, reports: list[FileReport], progress: Progress
) -> ScoredPairs:
    """Add gene_a, gene_b, score, each aspect's score and note. The first report is the pairs'."""
    ends = locate_ends(given.genes, scorer.corpus, reports[0])
    scores = _scores(scorer, ends, progress)
    note = _notes(scorer, given.genes, ends, scores["score"].isna().to_numpy(), reports[0])
    genes, cells = given.genes.add_prefix("gene_"), given.cells
    there = [
        name for name in genes if name in given.gene_columns and genes[name].equals(cells[name])
    ]
    added = genes.drop(columns=there).join(scores).assign(note=note)
    return _joined([scorer], given, added, reports)


def side_by_side(scorers: Sequence[Scorer], given: GivenPairs, report: FileReport) -> ScoredPairs:
    """Add a column for each measure of one run, and a note on the pairs that one cannot score."""
    ends = locate_ends(given.genes, scorers[0].corpus, report)
    added = pd.DataFrame({column_of(own): _kept_scores(own, ends.tobytes()) for own in scorers})
    narrowest = scorers[int(np.argmin(added.count()))]
    note = _notes(narrowest, given.genes, ends, added.isna().any(axis=1).to_numpy(), report)
    return _joined(scorers, given, added.assign(note=note), [report])


@lru_cache(maxsize=12)
def _kept_scores(scorer: Scorer, ends: bytes) -> "pd.Series[float]":
    """Adding a measure on the page does not compute the others again."""
    return _scores(scorer, np.frombuffer(ends, int).reshape(2, -1), silent)["score"]


def column_of(scorer: Scorer) -> str:
    """Name a method as a column, such as lin_bma or resnik_max_BP_without_IEA."""
    method, parts = scorer.method, [scorer.measure]
    parts += [scorer.combine] * (scorer.measure in TERM_MEASURES)
    parts += [method.aspect] * (method.aspect != "all") + ["without_IEA"] * (method.iea != "with")
    return "_".join(parts)


def _joined(
    scorers: Sequence[Scorer], given: GivenPairs, added: pd.DataFrame, reports: list[FileReport]
) -> ScoredPairs:
    """A given column with the name of an added one, as STRING's score has, becomes given_score."""
    renamed = {}
    for name in given.cells.columns.intersection(added.columns):
        renamed[name] = f"given_{name}"
        while renamed[name] in given.cells:
            renamed[name] = f"given_{renamed[name]}"
    examples = (f"{old} → {new}" for old, new in renamed.items())
    reports[0].note("renamed, as the scores use that name", len(renamed), examples, "columns")
    return ScoredPairs(
        given=given.cells.rename(columns=renamed),
        scores=added,
        scorers=scorers,
        inputs=reports,
        gene_columns=[renamed.get(name, name) for name in given.gene_columns],
    )


def _scores(scorer: Scorer, ends: Array, progress: Progress) -> pd.DataFrame:
    known = np.flatnonzero((ends >= 0).all(axis=0))
    scores = scorer.pairs(ends[0, known], ends[1, known], progress)
    return pd.DataFrame(scores, index=known).reindex(range(ends.shape[1]))


def _notes(
    scorer: Scorer, genes: pd.DataFrame, ends: Array, is_unscored: Array, report: FileReport
) -> "pd.Series[str]":
    """Say why each pair without a score has none, and count the reasons in the report."""
    reasons, blamed = np.full((2, len(genes)), "", object)
    reasons[is_unscored] = "the genes have no aspect in common"
    for names, end in (genes["b"], ends[1]), (genes["a"], ends[0]):
        for fits, reason in (
            (scorer.term_counts[end.clip(0)] == 0, scorer.lacking),
            (end < 0, "unknown gene"),
            (end == OUTSIDE, "a real gene with no annotation here"),
            (end == AMBIGUOUS, "several genes have this name"),
        ):
            reasons[fits], blamed[fits] = reason, names[fits].to_numpy()
        blamed[end == AMBIGUOUS] = [
            with_namesakes(scorer.corpus, n) for n in names[end == AMBIGUOUS]
        ]
    for reason in filter(None, pd.unique(reasons)):
        own = blamed[reasons == reason]
        report.note(f"not scored: {reason}", len(own), filter(None, dict.fromkeys(own)), "pairs")
    reasons[blamed != ""] += ": " + blamed[blamed != ""]
    return pd.Series(reasons, dtype="str")


def _typed(cells: "pd.Series[str]") -> "pd.Series[str] | pd.Series[float]":
    """Turn a column into numbers if all that it holds are plainly numbers."""
    filled = cells.mask(cells.isin(NO_GENE))
    if filled.count() and filled.dropna().str.fullmatch(_NUMBER).all():
        numbers = pd.to_numeric(filled)
        return cells if np.isinf(numbers).any() else numbers
    return cells
