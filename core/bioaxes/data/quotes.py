"""Splitting lines that have quoted cells, without letting a stray quote swallow rows."""

import csv
from collections.abc import Iterator
from contextlib import suppress

CELL_LINES = 20
TABBED_CELL_LINES = 500
"""Between tabs, a swallowed row shows by its tabs, so a cell may be trusted for longer."""
_END = "\x04"


class OpenQuoteError(Exception):
    """A quoted cell that starts at this position among the lines is never closed."""


def has_quotes(text: str, separator: str) -> bool:
    marks = '\n"', f'{separator}"', f'{separator} "'
    return '"' in text and (text.startswith('"') or any(mark in text for mark in marks))


def quoted_rows(
    lines: list[str], separator: str, *, is_last: bool
) -> tuple[list[int], list[list[str]], int]:
    """Return the position of each row's first line, its cells, and the number of lines used.

    Unless these are the last lines, a row whose cell may end in the next ones is left unused.
    """
    starts: list[int] = []
    rows: list[list[str]] = []
    at, most = 0, TABBED_CELL_LINES if separator == "\t" else CELL_LINES
    while True:
        first, is_open = at, False
        reader = csv.reader(_from(lines, first), delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            for cells in reader:
                end = first + reader.line_num
                if end > len(lines):
                    is_open = True
                    break
                if end > at + 1 and (end - at > most or _swallows(cells, lines[at:end], separator)):
                    break
                starts.append(at)
                rows.append(cells)
                at = end
        if at == len(lines) or (is_open and not is_last and len(lines) - at <= most):
            return starts, rows, at
        if separator != "\t":
            raise OpenQuoteError(at)
        # Databases write quotes as plain text in their tab-separated files.
        starts.append(at)
        rows.append([_unquoted(cell) for cell in lines[at].split("\t")])
        at += 1


def _from(lines: list[str], first: int) -> Iterator[str]:
    for at in range(first, len(lines)):
        yield lines[at].strip(" ") + "\n"
    yield _END


def _swallows(cells: list[str], lines: list[str], separator: str) -> bool:
    """Tell whether a row over several lines is really several rows, joined by two stray quotes."""
    if separator == "\t":
        return any("\t" in cell and "\n" in cell for cell in cells)
    counts = {line.count(separator) for line in lines}
    return counts == {len(cells) - 1} and any(separator in c and "\n" in c for c in cells)


def _unquoted(cell: str) -> str:
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
