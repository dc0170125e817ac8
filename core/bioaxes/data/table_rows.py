"""A table's rows: one at a time, or in blocks of many thousands."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bioaxes.arrays import Array
from bioaxes.data.genes import NO_GENE

COMMENT_MARKS = ("#", "!")


def plain(name: str) -> str:
    """Reduce a column name to its letters and digits, in lower case."""
    return re.sub(r"[\W_]+", "", name.lower())


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith(COMMENT_MARKS) and self.cells[0] not in NO_GENE

    @property
    def width(self) -> int:
        return sum(map(bool, self.cells))

    def find(self, *names: str) -> int | None:
        """Return the column of the first of these `plain` names that this header has."""
        own = [plain(cell) for cell in self.cells]
        return next((own.index(name) for name in names if name in own), None)


def column_title(header: Row | None, column: int) -> str:
    named = header and column < len(header.cells) and header.cells[column]
    return named or str(column + 1)


@dataclass(frozen=True)
class Block:
    """Consecutive rows, which may differ in length."""

    lines: Array
    cells: pa.ListArray

    @property
    def widths(self) -> Array:
        return np.asarray(np.diff(self.cells.offsets.to_numpy()))

    def column(self, number: int) -> "pd.Series[str]":
        """Return a column, indexed by line; short rows give ''."""
        positions = pa.array(
            self.cells.offsets.to_numpy()[:-1] + number, mask=self.widths <= number
        )
        return _series(self.cells.values.take(positions).fill_null(""), self.lines)

    def from_column(self, number: int) -> "pd.Series[str]":
        """Return every filled cell from a column on, one under another, indexed by line."""
        tails = pc.list_slice(self.cells, number)
        cells = _series(tails.flatten(), self.lines[pc.list_parent_indices(tails).to_numpy()])
        return cells[cells != ""]

    def frame(self, columns: Mapping[str, int]) -> pd.DataFrame:
        return pd.DataFrame({name: self.column(number) for name, number in columns.items()})

    def repeats(self, row: Row) -> Array:
        """Mark the rows that repeat this one, as the header does where two files were joined."""
        first, second = (np.asarray(self.column(n) == row.cells[n]) for n in (0, 1))
        return np.asarray(first & second)

    def where(self, wanted: Array) -> "Block":
        return self if wanted.all() else Block(self.lines[wanted], self.cells.filter(wanted))


def _series(cells: pa.Array, lines: Array) -> "pd.Series[str]":
    if not pc.all(pc.string_is_ascii(cells)).as_py():
        cells = pc.utf8_normalize(cells, "NFKC")  # No-break spaces and full-width letters.
    return pd.Series(pc.utf8_trim_whitespace(cells), index=lines, dtype="str")


def are_row_numbers(cells: "pd.Series[str]") -> bool:
    """Tell whether a column only counts up by one, as a saved data frame's index does."""
    is_whole = len(cells) > 2 and cells.str.fullmatch(r"\d{1,9}").all()
    return bool(is_whole and (np.diff(cells.astype(int)) == 1).all())


def is_among(cells: "pd.Series[str]", names: list[str]) -> Array:
    """`Series.isin`, which is slow for many names."""
    return np.asarray(pc.is_in(pa.array(cells, pa.string()), pa.array(names, pa.string())))


def filled_rows(block: Block) -> Array:
    filled = np.array(block.column(0) != "")
    if not filled.all():
        filled |= np.isin(block.lines, block.where(~filled).from_column(1).index)
    return filled


def comment_rows(block: Block) -> Array:
    first = block.column(0)
    # A spreadsheet's #N/A or #REF! stands where a gene should be: that row is data.
    return np.asarray(first.str.startswith(COMMENT_MARKS) & ~first.isin(NO_GENE))
