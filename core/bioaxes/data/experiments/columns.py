"""A table as titled columns of text or numbers, from a file or a data frame."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from bioaxes.arrays import Array
from bioaxes.data.dialect import is_header_word
from bioaxes.data.genes import GeneIndex
from bioaxes.data.numbers import MISSING, NUMBER, Numbers
from bioaxes.data.table_rows import Block, Row, plain
from bioaxes.data.tables import Table

MOST_ROWS, MOST_COLUMNS = 2_000_000, 2000
SAMPLED = 100
_NUMBER = re.compile(rf"<?\s*{NUMBER}|[-+]?[Ii]nf")


@dataclass
class Columns:
    """A column is known by its number, as titles may repeat or be missing."""

    titles: list[str]
    """Empty texts if there is no header."""
    samples: list[list[str]]
    """Each column's first filled cells."""
    source: Table | pd.DataFrame
    start: int = 1

    @classmethod
    def of_table(cls, table: Table, index: GeneIndex) -> "Columns":
        rows = table.body
        width = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]
        if width > MOST_COLUMNS and len(rows) > 1:
            raise table.error(f"it has more than {MOST_COLUMNS:,} columns. Keep those you need.")
        # Titles and remarks above a table fill fewer cells than its rows.
        filled = Counter(row.width for row in rows).most_common(1)[0][0]
        first, *below = rows[next(n for n, row in enumerate(rows) if row.width >= min(filled, 2)) :]
        if (
            below
            and below[0].width > first.width + 1
            and not any(map(_NUMBER.fullmatch, first.cells + below[0].cells))
        ):
            first, *below = below  # It only groups the titles under it.
        remarks = [row for row in table.head if row.line < first.line and len(row.cells) == width]
        width = min(width, MOST_COLUMNS)
        if _is_header(first, _samples(below, width), index):
            # R writes row names without a column name.
            titles = [""] * (len(first.cells) == width - 1) + first.cells
            width = max(width, len(titles))
            titles += [""] * (width - len(titles))
            return cls(titles, _samples(below, width), table, first.line + 1)
        titles = [cell.lstrip("# ") for cell in remarks[-1].cells] if remarks else [""] * width
        return cls(titles, _samples([first, *below], width), table, first.line)

    @classmethod
    def of_frame(cls, frame: pd.DataFrame) -> "Columns":
        if frame.index.name or not isinstance(frame.index, pd.RangeIndex):
            frame = frame.reset_index(allow_duplicates=True)
        cells = (frame.iloc[:, at].dropna()[:SAMPLED] for at in range(frame.shape[1]))
        samples = [_filled(map(str, column)) for column in cells]
        return cls([str(title) for title in frame.columns], samples, frame)

    def title(self, column: int) -> str:
        return self.titles[column] or f"column {column + 1}"

    def titled(self, pattern: str) -> list[int]:
        """Return the columns whose `plain` title is this."""
        return [at for at, title in enumerate(self.titles) if re.fullmatch(pattern, plain(title))]

    @cached_property
    def numeric(self) -> list[int]:
        return [at for at, cells in enumerate(self.samples) if _are_numbers(cells)]

    def text(self, column: int) -> "pd.Series[str]":
        if isinstance(self.source, pd.DataFrame):
            cells = self.source.iloc[:, column].astype("str").fillna("").str.strip()
            return cells.reset_index(drop=True)
        parts = [block.column(column) for block in self._blocks]
        return pd.concat(parts, ignore_index=True)

    def numbers(self, column: int) -> Array:
        """Return a column's values, with NaN where it has none."""
        if isinstance(self.source, pd.DataFrame):
            given = pd.to_numeric(self.source.iloc[:, column], errors="coerce")
            values = given.to_numpy(float, na_value=np.nan)
        else:
            cells = self.text(column).str.lstrip("< ")
            cells = cells.str.replace("Inf", "1e300").str.replace("inf", "1e300")
            is_missing = cells.isin(MISSING).to_numpy()
            values = self._notation.parse(pa.array(cells.mask(is_missing, "nan")))
            odd = np.flatnonzero(np.isnan(values) & ~is_missing)
            if len(odd) > max(len(cells) // 100, 1):
                lines = np.concatenate([block.lines for block in self._blocks])
                raise self.source.error(
                    f"'{cells[odd[0]][:40]}' in {self.title(column)} is not a number. Write plain "
                    "numbers, and NA where there is none.",
                    int(lines[odd[0]]),
                )
        return np.asarray(np.clip(values, -1e300, 1e300))

    @cached_property
    def _notation(self) -> Numbers:
        assert isinstance(self.source, Table)
        cells = [cell for at in self.numeric for cell in self.samples[at]]
        return Numbers.of(pa.array(cells, pa.string()), self.source)

    @cached_property
    def _blocks(self) -> list[Block]:
        assert isinstance(self.source, Table)
        blocks: list[Block] = []
        for block in self.source.blocks(self.start):
            if self.source.report.rows > MOST_ROWS:
                raise self.source.error(f"it has more than {MOST_ROWS:,} rows, the limit.")
            blocks.append(block)
        if not blocks:
            raise self.source.error("it has a header but no rows. Check that it was saved whole.")
        return blocks


def _filled(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if cell not in MISSING]


def _samples(rows: list[Row], width: int) -> list[list[str]]:
    cells = ((row.cells[at] for row in rows if at < len(row.cells)) for at in range(width))
    return [_filled(column)[:SAMPLED] for column in cells]


def _are_numbers(cells: list[str]) -> bool:
    return 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in cells) > len(cells)


def _is_header(row: Row, below: list[list[str]], index: GeneIndex) -> bool:
    """A header has words above numbers, numbers above words, or no gene at all."""
    cells = [""] * (len(row.cells) == len(below) - 1) + row.cells
    pairs = [(cell, under) for cell, under in zip(cells, below, strict=False) if under]
    if any(c not in MISSING and _are_numbers([c]) != _are_numbers(under) for c, under in pairs):
        return True
    if not row.cells[0] or is_header_word(row.cells[0]):
        return not index.is_official(row.cells[0])
    has_numbers = any(_are_numbers([cell]) for cell in cells)
    return not has_numbers and not any(names_gene(cell, index) for cell in _filled(cells))


def names_gene(cell: str, index: GeneIndex) -> bool:
    """Plain words such as 'up' are old synonyms of genes, and do not count."""
    number, how = index.find(cell)
    return number >= 0 and (not how or index.genes[number].symbol.lower() == cell.lower())
