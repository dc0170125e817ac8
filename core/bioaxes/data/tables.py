"""The one reader of tables: text with any usual separator, or a spreadsheet."""

import csv
import datetime
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import python_calamine

from bioaxes.arrays import Array
from bioaxes.data.files import refuse_large_archive, split_lines, text_blocks
from bioaxes.data.genes import NO_GENE
from bioaxes.data.report import FileReport
from bioaxes.errors import InputError

HEAD_ROWS = 200
CELL_LINES = 20
COMMENT_MARKS = ("#", "!")
SPACES = " "
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")

_FORMATTED = r"\d+(?:(?:[.,' ]\d{3})+|[.,]\d+(?:[eE][-+]?\d+)?|[eE][-+]\d+)$"
_END = "\x04"
_HEADER_WORD = re.compile(
    r"(official|entrez|ncbi|ensembl|uniprot|hgnc|go|tax|taxon|evidence|qualifier|accession|query|"
    r"interaction|type|alias|category|"
    r"(gene|protein|prot|node|vertex|interactor|partner|symbol|name|id|orf|term|source|target|"
    r"from|to|bait|prey|src|dst|pathway|set|description|summary|text|score|weight)s?)+[ab12]?"
    r"|(v|x|var)[12]"
)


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


def _looks_like_a_header(row: Row) -> bool:
    """Tell by two usual column names, or by half the cells being short phrases with one."""
    if any(re.fullmatch(r"\w+:\d+", cell) for cell in row.cells):
        return False
    if sum(bool(_HEADER_WORD.fullmatch(plain(cell))) for cell in row.cells) >= 2:
        return True
    phrases = [re.findall(r"[a-z0-9]+", cell.lower()) for cell in row.cells]
    usual = sum(len(words) <= 5 and any(map(_HEADER_WORD.fullmatch, words)) for words in phrases)
    return usual >= max(2, row.width / 2) and not any(map(str.isdigit, row.cells))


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
        """Tell which rows are this one again, as a header is where two files were joined."""
        first, second = (np.asarray(self.column(n) == row.cells[n]) for n in (0, 1))
        return np.asarray(first & second)

    def where(self, wanted: Array) -> "Block":
        return self if wanted.all() else Block(self.lines[wanted], self.cells.filter(wanted))


def _series(cells: pa.Array, lines: Array) -> "pd.Series[str]":
    if not pc.all(pc.string_is_ascii(cells)).as_py():
        cells = pc.utf8_normalize(cells, "NFKC")  # No-break spaces and full-width letters.
    return pd.Series(pc.utf8_trim_whitespace(cells), index=lines, dtype="str")


class Table:
    """A file's rows, streamed. `head` holds the first ones, comments included."""

    def __init__(self, path: Path, report: FileReport) -> None:
        self.path, self.report = path, report
        self.suffixes = [suffix.lower() for suffix in path.suffixes]
        self.separator = "\t"
        self._header: Row | None = None
        self._sheet = _read_sheet(path, report) if path.suffix.lower() in SPREADSHEETS else None
        if self._sheet is None:
            start = next(text_blocks(path), "")
            if re.match(r"\s*<(!doctype html|html)", start, re.IGNORECASE):
                raise self.error("this is a web page, not data. Download the file itself.")
            self.separator = _separator(start)
        self._first = next((block for block in self._all_blocks() if len(block.lines)), None)
        self.head = _head(self._first) if self._first else []
        self.body = [row for row in self.head if not row.is_comment]
        """The rows of `head` that are not comments."""
        if not self.body:
            raise self.error("it has no data rows. Check that the right file was saved.")

    def error(self, problem: str, line: int | None = None, field: str | None = None) -> InputError:
        return InputError(self.path.name, problem, line=line, field=field or self.report.role)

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
            if is_remark or not _looks_like_a_header(row):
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
        return self._first.where((self._first.lines >= start) & ~_comments(self._first))

    def blocks(self, start: int = 1, *, counted: bool = True) -> Iterator[Block]:
        """Yield the data rows from line `start` on, and account for all other rows."""
        report = self.report if counted else self.report.model_copy(deep=True)
        above = [row for row in self.body if row.line < start]
        report.note("title or header", len(above), (" ".join(r.cells) for r in above), "lines")
        for block in self._all_blocks():
            comments = _comments(block)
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
        return (block.where(_filled(block)) for block in blocks)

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


def _separator(text: str) -> str:
    lines = [
        re.sub(r'"[^"]*"', "x", line)
        for line in text.split("\n", 5 * HEAD_ROWS)[: 5 * HEAD_ROWS]
        if line.strip() and not line.lstrip('"').startswith(COMMENT_MARKS)
    ]
    for separator in "\t;,|":
        # Strictly most lines: a title or a cell may well hold a comma.
        if 2 * sum(separator in line.strip() for line in lines) > len(lines) - (separator == "\t"):
            if separator == ";" and _steadier(lines, ",", than=";"):
                return ","
            return separator
    return SPACES


def _steadier(lines: list[str], separator: str, *, than: str) -> bool:
    """Tell whether more lines agree on their count of one separator than of the other."""

    def agreeing(mark: str) -> int:
        counts = Counter(line.count(mark) for line in lines if mark in line)
        return max(counts.values(), default=0)

    return agreeing(separator) > agreeing(than)


def _filled(block: Block) -> Array:
    filled = np.array(block.column(0) != "")
    if not filled.all():
        filled |= np.isin(block.lines, block.where(~filled).from_column(1).index)
    return filled


def _comments(block: Block) -> Array:
    first = block.column(0)
    # A spreadsheet's #N/A or #REF! stands where a gene should be: that row is data.
    return np.asarray(first.str.startswith(COMMENT_MARKS) & ~first.isin(NO_GENE))


def _head(block: Block) -> list[Row]:
    data_rows = np.flatnonzero(~_comments(block))[:HEAD_ROWS]
    end = data_rows[-1] + 1 if len(data_rows) else 0
    rows = zip(block.lines[:end].tolist(), block.cells[:end].to_pylist(), strict=True)
    return [Row(line, [cell.strip() for cell in cells]) for line, cells in rows]


def _read_sheet(path: Path, report: FileReport) -> Block:
    try:
        if zipfile.is_zipfile(path):
            refuse_large_archive(path)
        with python_calamine.CalamineWorkbook.from_path(path) as workbook:
            sheets = [
                workbook.get_sheet_by_name(name, load_merged_cells=False)
                for name in workbook.sheet_names
            ]
    except (OSError, zipfile.BadZipFile, python_calamine.CalamineError):
        raise InputError(
            path.name, "it cannot be opened as a spreadsheet. Save it again as xlsx or CSV."
        ) from None
    # Notes and legends often have a sheet of their own, before the data.
    sheet, *others = sorted(sheets, key=lambda sheet: -sheet.height)
    others = [other for other in others if other.height]
    report.drop("not the longest sheet", len(others), (other.name for other in others), "sheets")
    rows = [[_cell_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    return Block(np.arange(1, len(rows) + 1), pa.array(rows, pa.list_(pa.string())))


def _cell_text(cell: Any) -> str:
    if isinstance(cell, datetime.date):
        return f"{cell:%Y-%m-%d}"
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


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
