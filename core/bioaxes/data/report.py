"""The account of what was read, mapped and dropped."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from pydantic import BaseModel

EXAMPLES = 5
NAMED_COLUMNS = 40


class Count(BaseModel):
    reason: str
    unit: str
    count: int = 0
    examples: list[str] = []

    def shown(self, most: int) -> list[str]:
        """Return a few examples, but every column: a user must see if theirs was passed over."""
        return self.examples if self.unit == "columns" else self.examples[:most]

    @property
    def amount(self) -> str:
        return f"{self.count:,} {self.unit.removesuffix('s') if self.count == 1 else self.unit}"


class FileReport(BaseModel):
    """One input file's account."""

    role: str
    file: str
    sha256: str = ""
    format: str = ""
    release: str = ""
    rows: int = 0
    """Data rows read, or terms for an ontology."""
    dropped: list[Count] = []
    notes: list[Count] = []
    """What was kept but is worth knowing, such as repaired and unmapped IDs."""

    def drop(
        self, reason: str, count: int, examples: Iterable[Any] = (), unit: str = "rows"
    ) -> None:
        _add(self.dropped, reason, unit, count, examples)

    def note(
        self, reason: str, count: int, examples: Iterable[Any] = (), unit: str = "IDs"
    ) -> None:
        _add(self.notes, reason, unit, count, examples)

    def unused_columns(self, titles: list[str]) -> None:
        self.note("not used", len(titles), titles, "columns")

    def unused_setting(self, flag: str, why: str) -> None:
        self.note(f"not used, as {why}", 1, [flag], "settings")

    def losses(self) -> str:
        """List what was dropped, for an error that says that nothing is left."""
        return "; ".join(f"{entry.count:,} {entry.reason}" for entry in self.dropped)

    def without(self, rows: pd.DataFrame, unwanted: Any, reason: str, *shown: str) -> pd.DataFrame:
        """Drop and count rows. Examples give the line (the index) and the `shown` columns."""
        unwanted = np.asarray(unwanted, bool)
        if not unwanted.any():
            return rows
        first = rows.iloc[np.flatnonzero(unwanted)[:EXAMPLES]][list(shown)]
        place = rows.index.name or "line"
        examples = (f"{place} {at}: {' '.join(map(str, row))}" for at, *row in first.itertuples())
        self.drop(reason, int(unwanted.sum()), examples)
        return rows.iloc[np.flatnonzero(~unwanted)]


class Report(BaseModel):
    """What the analysis runs on, and each file's account."""

    genes: int
    edges: int
    terms: int
    annotated_genes: int
    taxon: int | None
    taxon_source: str
    in_ontology: bool
    """Whether the terms belong to the ontology; if not, they are plain gene sets."""
    files: list[FileReport]
    genes_outside: int = 0
    """Genes of parts that could have been analysed, had not only the largest part been kept."""


def annotation_type(report: Report, aspect: str) -> str:
    """Name what the terms are: 'GO BP', 'Reactome', or else their file."""
    name = next(file.file for file in report.files if file.role == "annotations")
    if report.in_ontology:
        return f"GO {aspect}"
    return source_name(name)


def source_name(file: str) -> str:
    return "Reactome" if "reactome" in file.lower() else file.split(".")[0]


def _add(counts: list[Count], reason: str, unit: str, count: int, examples: Iterable[Any]) -> None:
    if not count:
        return
    entry = next((entry for entry in counts if entry.reason == reason), None)
    if entry is None:
        counts.append(entry := Count(reason=reason, unit=unit))
    entry.count += int(count)
    room = (NAMED_COLUMNS if unit == "columns" else EXAMPLES) - len(entry.examples)
    entry.examples += [str(text)[:80] for text in islice(examples, room)]
