"""The one reader of tables: text with any usual separator, or a spreadsheet."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bioaxes.data.dialect import SPACES, find_separator, looks_like_a_header
from bioaxes.data.files import split_lines, text_blocks
from bioaxes.data.report import FileReport
from bioaxes.data.spreadsheets import SPREADSHEETS, read_sheet
from bioaxes.data.table_rows import Block, Row, comment_rows, filled_rows, plain
from bioaxes.errors import InputError

HEAD_ROWS = 200
CELL_LINES = 20

_FORMATTED = r"\d+(?:(?:[.,' ]\d{3})+|[.,]\d+(?:[eE][-+]?\d+)?|[eE][-+]\d+)$"
_END = "\x04"


class Table:
    """A file's rows, streamed. `head` holds the first ones, comments included."""

    def __init__(self, path: Path, report: FileReport) -> None:
        self.path, self.report = path, report
        self.suffixes = [suffix.lower() for suffix in path.suffixes]
        self.separator = "\t"
        self._header: Row | None = None
        self._sheet = read_sheet(path, report) if path.suffix.lower() in SPREADSHEETS else None
        if self._sheet is None:
            start = next(text_blocks(path), "")
            if re.match(r"\s*<(!doctype html|html)", start, re.IGNORECASE):
                raise self.error("this is a web page, not data. Download the file itself.")
            self.separator = find_separator(start)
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
        usual = Counter(row.width for row in reversed(self.body)).most_common(1)[0][0]

        def fits(row: Row) -> bool:
            return row.width == usual if self.separator == SPACES else row.width >= min(usual, 2)

        first = next(row for row in self.body if fits(row))
        for row in (row for row in self.head if row.line <= first.line + 10):
            is_remark = self.separator == SPACES and row.is_comment and not fits(row)
            if is_remark or not looks_like_a_header(row):
                continue
            below = self.sample(row.line + 1)
            below = below.where(~below.repeats(row))
            # Made-up genes are called gene1 and gene2 too, but they turn up again further down.
            if (
                not below.from_column(0)
                .isin([cell for cell in row.cells if not cell.isdigit()])
                .any()
            ):
                self._header = row
                cells = [row.cells[0].lstrip("#! "), *row.cells[1:]]
                # R writes row names without a column name.
                is_short = (below.widths == len(cells) + 1).all() and below.column(0).is_unique
                is_short = is_short and (below.column(len(cells)) != "").all()
                return Row(
                    row.line, [""] * bool(is_short and len(below.lines) > 1) + cells
                ), row.line + 1
        return None, first.line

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
        wrong = rows[column][~rows[column].str.fullmatch(pattern)]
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
        line, carried, open_quote = 1, "", 0
        for text in text_blocks(self.path):
            text, carried = carried + text, ""
            lines = text.removesuffix("\n")
            block, open_quote = self._quoted(lines, line) if self._has_quotes(text) else (None, 0)
            last = line + text.count("\n")
            if open_quote and self.separator != "\t":
                if last - open_quote > CELL_LINES:
                    break
                carried = text  # The quoted cell may end in the next block.
                continue
            # Databases write quotes as plain text in their tab-separated files.
            yield block or self._split(text, line)
            line, open_quote = last, 0
        if open_quote:
            raise self.error("a quotation mark is never closed. Close or remove it.", open_quote)

    def _has_quotes(self, text: str) -> bool:
        marks = '\n"', f'{self.separator}"', f'{self.separator} "'
        return '"' in text and (text.startswith('"') or any(mark in text for mark in marks))

    def _split(self, text: str, line: int) -> Block:
        lines = split_lines(text)
        if self.separator == SPACES:
            cells = pc.utf8_split_whitespace(pc.utf8_trim_whitespace(lines))
        else:
            cells = pc.split_pattern(lines, self.separator)
        return Block(np.arange(line, line + len(lines)), cells)

    def _quoted(self, text: str, line: int) -> tuple[Block | None, int]:
        """Return the rows, or else the line of a quote that would swallow the rows after it."""
        lines = (row.strip(" ") + "\n" for row in text.split("\n"))
        reader = csv.reader([*lines, _END], delimiter=self.separator, skipinitialspace=True)
        rows: list[list[str]] = []
        numbers = [line]
        with suppress(csv.Error):
            for cells in reader:
                if cells == [_END]:
                    return Block(np.array(numbers[:-1]), pa.array(rows, pa.list_(pa.string()))), 0
                if line + reader.line_num - numbers[-1] > CELL_LINES or _END in "".join(cells[-1:]):
                    break
                rows.append(cells)
                numbers.append(line + reader.line_num)
        return None, numbers[-1]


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
