"""The one reader of tables: text with any usual separator, or a spreadsheet."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bioaxes.data.dialect import (
    SPACES,
    find_separator,
    heads_numbers_or_ids,
    is_like,
    looks_like_a_header,
)
from bioaxes.data.files import split_lines, text_blocks
from bioaxes.data.formats import other_format
from bioaxes.data.quotes import OpenQuoteError, has_quotes, quoted_rows
from bioaxes.data.report import FileReport
from bioaxes.data.spreadsheets import SPREADSHEETS, read_sheet
from bioaxes.data.table_rows import Block, Row, comment_rows, filled_rows, plain
from bioaxes.errors import InputError

HEAD_ROWS = 200

_FORMATTED = r"\d+(?:(?:[.,' ]\d{3})+|[.,]\d+(?:[eE][-+]?\d+)?|[eE][-+]\d+)$"


class Table:
    """A file's rows, streamed. `head` holds the first ones, comments included."""

    def __init__(self, path: Path, report: FileReport, sheet: str | None = None) -> None:
        self.path, self.report = path, report
        self.suffixes = [suffix.lower() for suffix in path.suffixes]
        self.separator = "\t"
        self._header: Row | None = None
        is_workbook = path.suffix.lower() in SPREADSHEETS
        self._sheet = read_sheet(path, report, sheet) if is_workbook else None
        if self._sheet is None:
            start = next(text_blocks(path), "")
            if other := other_format(start):
                raise self.error(_not_a_table(other, report.role))
            self.separator = find_separator(start, any_tab=".sif" in self.suffixes)
        self._first = next((block for block in self._all_blocks() if len(block.lines)), None)
        self.head = _head(self._first) if self._first else []
        self.body = [row for row in self.head if not row.is_comment]
        """The rows of `head` that are not comments."""
        if not self.body:
            raise self.error("it has no data rows. Check that the right file was saved.")

    def error(self, problem: str, line: int | None = None, field: str | None = None) -> InputError:
        name = self.report.file if self._sheet else self.path.name
        return InputError(name, problem, line=line, field=field or self.report.role)

    def header_with(self, *names: str) -> Row | None:
        """Return the first row that names all these columns."""
        return next((row for row in self.head if {*names} <= {*map(plain, row.cells)}), None)

    def layout(self) -> tuple[Row | None, int]:
        """Find a free-form table's header, if it has one, and the first line of its data."""
        widths = Counter(row.width for row in reversed(self.body) if row.width > 1)
        usual = widths.most_common(1)[0][0] if widths else 1

        def fits(row: Row) -> bool:
            return row.width == usual if self.separator == SPACES else row.width >= min(usual, 2)

        first = next(row for row in self.body if fits(row))
        for row in (row for row in self.head if row.line <= first.line + 10):
            is_remark = self.separator == SPACES and row.is_comment and not fits(row)
            stands_over_data = row == first and heads_numbers_or_ids(row, self._rows_after(row))
            if is_remark or not (looks_like_a_header(row) or stands_over_data):
                continue
            below = self.sample(row.line + 1)
            below = below.where(~below.repeats(row))
            # 'gene1 gene2' could be an edge between made-up genes. Then they would recur below.
            words = [cell for cell in row.cells if not cell.isdigit()]
            if not below.from_column(0).isin(words).any():
                self._header = row
                cells = [row.cells[0].lstrip("#! "), *row.cells[1:]]
                # R writes row names without a column name.
                is_short = (below.widths == len(cells) + 1).all() and below.column(0).is_unique
                is_short = is_short and (below.column(len(cells)) != "").all()
                unnamed = [""] * bool(is_short and len(below.lines) > 1)
                return Row(row.line, unnamed + cells), row.line + 1
        # A row of another width is a title only if it is unlike the data.
        above = (row for row in self.body if row.line < first.line)
        return None, next((r for r in above if is_like(r, self._rows_after(r))), first).line

    def _rows_after(self, row: Row) -> list[Row]:
        return [other for other in self.body if other.line > row.line]

    def sample(self, start: int) -> Block:
        """Return the data rows of the first few megabytes, without counting them as read."""
        assert self._first is not None
        return self._first.where((self._first.lines >= start) & ~comment_rows(self._first))

    def blocks(self, start: int = 1, *, counted: bool = True) -> Iterator[Block]:
        """Yield the data rows from line `start` on, and account for all other rows."""
        report = self.report if counted else self.report.model_copy(deep=True)
        above = [row for row in self.body if row.line < start]
        report.note("title or header", len(above), (" ".join(r.cells) for r in above), "lines")
        for block in self._all_blocks():
            comments = comment_rows(block)
            report.note("comment", int(comments.sum()), unit="lines")
            block = block.where(~comments & (block.lines >= start))
            if self._header:
                again = block.repeats(self._header)
                report.note("title or header", int(again.sum()), unit="lines")
                block = block.where(~again)
            report.rows += len(block.lines)
            if len(block.lines):
                yield block

    def require(self, rows: pd.DataFrame, column: str, pattern: str, expected: str) -> None:
        """Stop at the first row whose cell does not match."""
        self.refuse(rows[column][~rows[column].str.fullmatch(pattern)], expected)

    def refuse(self, wrong: "pd.Series[str]", expected: str) -> None:
        """Stop at the first of these cells, if there is any."""
        if len(wrong):
            found = repr(wrong.iloc[0][:60]) if wrong.iloc[0] else "nothing"
            raise self.error(
                f"expected {expected} but found {found}. Correct or delete this line.",
                int(wrong.index[0]),
            )

    def gene_cells(self, cells: "pd.Series[str]") -> "pd.Series[str]":
        """Undo what number formats do to Entrez IDs (7157.0 or 7,157), or stop where none can."""
        if not cells.str.match(_FORMATTED).any():
            return cells
        cells = cells.str.replace(r"^(\d+)[.,]0{1,2}$", r"\1", regex=True)
        grouped = cells.str.fullmatch(r"[1-9]\d{0,2}(?:[.,' ]\d{3})+")
        cells = cells.where(~grouped, cells.str.replace(r"\D", "", regex=True))
        if len(lost := cells[cells.str.match(_FORMATTED)]):
            raise self.error(
                f"'{lost.iloc[0]}' is a decimal number, not a gene. Check the columns, and save "
                "IDs as text or whole numbers.",
                lost.index[0],
            )
        return cells

    def _all_blocks(self) -> Iterator[Block]:
        blocks = self._text_blocks() if self._sheet is None else [self._sheet]
        return (block.where(filled_rows(block)) for block in blocks)

    def _text_blocks(self) -> Iterator[Block]:
        line, unused = 1, list[str]()
        for text in chain(text_blocks(self.path), [""]):
            if unused or has_quotes(text, self.separator):
                lines = unused + (text.removesuffix("\n").split("\n") if text else [])
                try:
                    starts, rows, used = quoted_rows(lines, self.separator, is_last=not text)
                except OpenQuoteError as error:
                    problem = "a quotation mark is never closed. Close or remove it."
                    raise self.error(problem, line + error.args[0]) from None
                yield Block(line + np.array(starts, int), pa.array(rows, pa.list_(pa.string())))
                line, unused = line + used, lines[used:]
            elif text:
                yield self._split(text, line)
                line += text.count("\n")

    def _split(self, text: str, line: int) -> Block:
        lines = split_lines(text)
        if self.separator == SPACES:
            cells = pc.utf8_split_whitespace(pc.utf8_trim_whitespace(lines))
        else:
            cells = pc.split_pattern(lines, self.separator)
        return Block(np.arange(line, line + len(lines)), cells)


def _not_a_table(other: str, role: str) -> str:
    if other == "a web page":
        return "this is a web page, not data. Download the file itself."
    if other == "OBO":
        return "this is an ontology (OBO), not a table. Give it as --ontology."
    remedy = (
        "Export it as an edge list, SIF, GraphML or CX2" if role == "network" else "Give a table"
    )
    return f"this is {other}, which is not read here. {remedy}."


def _head(block: Block) -> list[Row]:
    data_rows = np.flatnonzero(~comment_rows(block))[:HEAD_ROWS]
    end = data_rows[-1] + 1 if len(data_rows) else 0
    rows = zip(block.lines[:end].tolist(), block.cells[:end].to_pylist(), strict=True)
    return [Row(line, [cell.strip() for cell in cells]) for line, cells in rows]


def stack(frames: Iterable[pd.DataFrame], table: Table, *, limit: int) -> pd.DataFrame:
    """Join a reader's blocks, stopping as soon as there are too many rows."""
    kept, rows = [], 0
    for frame in frames:
        kept.append(frame)
        rows += len(frame)
        if rows > limit:
            raise table.error(
                f"it has more than {limit:,} usable rows, the limit. Filter it first."
            )
    if not kept:
        raise table.error("it has a header but no data rows. Check that the right file was saved.")
    return pd.concat(kept)
