"""Tables about samples: the embedding and the labels, and matching them to the expression."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.data.numbers import MISSING, read_numbers
from bioaxes.data.report import FileReport
from bioaxes.data.table_rows import Block, plain
from bioaxes.data.tables import Table, stack
from bioaxes.directions.labels import MOST_CLASSES
from bioaxes.directions.matrix import LARGEST_VALUE, MOST_NAMES, some
from bioaxes.directions.wide_tables import are_numbers, check_widths, first_row, titles
from bioaxes.errors import InputError

MOST_COLUMNS = 500
_NO_CLASS = set(MISSING) - {"-", "--", "?", "None"}
"""Those four can be answers, as to ER status or to treatment."""
_NUMBERED = re.compile(r"(\w*\D)[0-3]")
_COORDINATE = re.compile(
    r"(\w*(?:(?:umap|tsne)\w*?|phate|pca?|mds|dim|dimension|dc|axis|coord|comp|component|embedding)"
    r"|[xv]?)\d+|(\w*(?:umap|tsne)|)[xyz]"
)


@dataclass(frozen=True)
class SampleTable:
    table: Table
    cells: pd.DataFrame
    """Text, indexed by line."""

    @classmethod
    def read(cls, path: Path, report: FileReport) -> "SampleTable":
        table = Table(path, report)
        report.format = "table of samples"
        first, width = first_row(table)
        if not 2 <= width <= MOST_COLUMNS:
            problem = f"expected a sample and 1 to {MOST_COLUMNS} values in each row."
            raise table.error(problem, first.line)
        names, start = titles(first, width), first.line + 1
        if are_numbers(names[1:3]) and not all(map(str.isdigit, names[1:3])):
            names, start = ["", *(f"V{n}" for n in range(1, width))], first.line
        columns: dict[str, int] = {}
        for number, name in enumerate(names):
            columns[name if name and name not in columns else f"column {number + 1}"] = number

        def frame(block: Block) -> pd.DataFrame:
            check_widths(block, width, table)
            return block.frame(columns)

        cells = stack(map(frame, table.blocks(start)), table, limit=MOST_NAMES)
        cells = report.without(cells, (cells == names).all(axis=1), "the header again")
        return cls(table, cells.loc[:, (cells != "").any()])

    def name_column(self, candidates: "pd.Index[str]") -> str:
        """Return the column that names most of these samples: as a rule, the first."""
        wanted = _keys(candidates)
        found = [_keys(cells).unique().isin(wanted).sum() for _, cells in self.cells.items()]
        return self.cells.columns[found.index(max(found))]

    def names(self, column: str) -> "pd.Index[str]":
        names = self.cells[column]
        if len(again := names[names.duplicated()]):
            problem = f"the sample '{again.iloc[0]}' is listed twice. Give each its own name."
            raise self.table.error(problem, again.index[0])
        index: pd.Index[str] = pd.Index(names)
        return index.rename(None)

    def numbers(self, column: str) -> Array:
        return read_numbers(self.cells[column], self.table)

    def coordinates(self, wanted: str | None, names: str) -> pd.DataFrame:
        """Return the embedding's 2 or 3 columns."""
        others = [str(column) for column in self.cells if column != names]
        chosen = self._named(wanted, others) if wanted else self._likely(others)
        points = pd.DataFrame({column: self.numbers(column) for column in chosen})
        if len(wrong := np.argwhere(~(points.abs() < LARGEST_VALUE))):
            row, column = self.cells.iloc[wrong[0, 0]], chosen[wrong[0, 1]]
            raise self.table.error(
                f"{column} of {row[names]} is missing or not a number ({row[column][:40]!r}). "
                "Fill it in, or remove that sample.",
                self.cells.index[wrong[0, 0]],
            )
        return points

    def labels(self, *taken: str) -> pd.DataFrame:
        """Return the other columns, as numbers where all their values are."""
        labels = self.cells.drop(columns=list(taken)).reset_index(drop=True)
        for column, cells in labels.items():
            labels[column] = cells.mask(cells.isin(_NO_CLASS))
            with suppress(InputError):
                values = self.numbers(str(column))
                is_number = np.isfinite(values)
                if (is_number | cells.isin(MISSING)).all() and not _are_subclusters(cells, values):
                    labels[column] = values
        return labels

    def _named(self, wanted: str, columns: list[str]) -> list[str]:
        known = {plain(column): column for column in reversed(columns)}
        chosen = [known.get(plain(name), "") for name in wanted.split(",")]
        if "" in chosen or len(set(chosen)) != len(chosen) or len(chosen) not in (2, 3):
            problem = f"--coordinates must name 2 or 3 of its columns: {', '.join(columns[:12])}."
            raise self.table.error(problem, field="coordinates")
        return chosen

    def _likely(self, columns: list[str]) -> list[str]:
        numeric = self.labels(*self.cells.columns.difference(columns)).select_dtypes("number")
        numbers = [str(column) for column in numeric]
        fractional = [column for column in numbers if (numeric[column] % 1 > 0).any()]
        options = coordinate_families(columns) or _families(_NUMBERED, numbers)
        options = options or [own for own in (fractional, numbers) if len(own) == 2][:1]
        for own in options:  # Beside two coordinates, whole numbers are clusters.
            if len(fractions := [column for column in own if column in fractional]) == 2:
                own[:] = fractions
        if len(options) != 1:
            listing = " or ".join(map(",".join, options)) or f"of {', '.join(columns[:12])}"
            raise self.table.error(
                f"cannot tell which 2 or 3 columns are the embedding ({listing}). Name them with "
                "--coordinates.",
                field="coordinates",
            )
        return options[0]


def coordinate_families(columns: list[str]) -> list[list[str]]:
    """Return the groups of columns that are named like an embedding's, as UMAP_1 and UMAP_2."""
    return _families(_COORDINATE, columns)


def _families(pattern: re.Pattern[str], columns: list[str]) -> list[list[str]]:
    """Return the groups of two or three columns whose names have one stem."""
    families = defaultdict(list)
    for column in sorted(columns, key=plain):
        if match := pattern.fullmatch(plain(column)):
            families[next(filter(None, match.groups()), "")].append(column)
    return [family for family in families.values() if len(family) in (2, 3)]


def _are_subclusters(cells: "pd.Series[str]", values: Array) -> bool:
    """Tell whether labels such as 1.1 and 1.10 would merge if they were read as numbers."""
    is_fraction = values % 1 > 0
    return len(np.unique(values[is_fraction])) < cells[is_fraction].nunique() <= MOST_CLASSES


def positions(names: "pd.Index[str]", among: "pd.Index[str]", report: FileReport) -> Array:
    """Return where each name is among the others, or -1. R turns AAAC-1 into AAAC.1."""
    found = among.get_indexer(names)
    if (found < 0).any():
        own, theirs = _keys(names), _keys(among)
        if own.is_unique and theirs.is_unique:
            loosely = theirs.get_indexer(own)
            mended = names[(found < 0) & (loosely >= 0)]
            report.note("matched despite case or punctuation", len(mended), mended, "samples")
            return np.asarray(loosely)
    return np.asarray(found)


def overlap(names: "pd.Index[str]", table: SampleTable) -> int:
    return int(_keys(names).isin(_keys(table.cells[table.name_column(names)])).sum())


def mismatch(names: "pd.Index[str]", whose: str) -> str:
    return f"{len(names):,} only in {whose} (such as {some(names)})" if len(names) else ""


def useful_labels(labels: pd.DataFrame, report: FileReport) -> pd.DataFrame:
    """Keep numbers, and text with few enough classes to colour and group by."""
    kept = {}
    for name, values in labels.items():
        is_number = values.dtype.kind in "fiu"
        values = values.astype(float) if is_number else values.astype("str")
        if is_number:
            values = values.where(np.isfinite(values))
        else:
            values = values.mask(values.isin(_NO_CLASS))
        if values.nunique() > 1 and (is_number or values.nunique() <= MOST_CLASSES):
            kept[str(name)] = values
        else:
            report.drop(f"one class, or over {MOST_CLASSES}", 1, [name], "labels")
    return pd.DataFrame(kept, index=labels.index)


def _keys(names: "pd.Index[str] | pd.Series[str]") -> "pd.Index[str]":
    lower = pd.Index(names).str.lower().str.replace(r"^x(\d)", r"\1", regex=True)
    return lower.str.replace(r"[-_.: /]+", ".", regex=True)
