"""A user's list of genes: pasted, or one column of a table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.data.dialect import SPACES, find_separator
from bioaxes.data.gene_cells import (
    is_heading,
    names_in,
    other_columns,
    respelled,
    without_stray_words,
)
from bioaxes.data.genes import NO_GENE, OUTSIDE, GeneIndex
from bioaxes.data.report import FileReport
from bioaxes.data.tables import Table
from bioaxes.errors import InputError

MOST_NAMES = 200_000
MOST_COLUMNS = 2000
_JUDGED_ROWS = 100

Genes = Path | str | Iterable[str]
"""A file, a text with genes between spaces or commas, or the genes one by one."""


@dataclass(frozen=True)
class GeneList:
    rows: Array
    """The distinct genes that were recognised, as rows of the genes' table, in the list's order."""
    unrecognised: list[str]
    """The names of no gene of the run: unknown, ambiguous, or of a gene that it lacks."""
    report: FileReport


def read_gene_list(genes: Genes, index: GeneIndex, *, role: str = "genes") -> GeneList:
    """Find genes by any ID or name. What is not found is listed, never dropped silently."""
    report = FileReport(role=role, file=genes.name if isinstance(genes, Path) else "The list")
    names = names_in_list(Table(genes, report) if isinstance(genes, Path) else genes, index, report)
    given = [name for name in names if name not in NO_GENE]
    report.drop("empty or marked as missing", len(names) - len(given), unit="names")
    if isinstance(genes, Path | str):
        given = without_stray_words(given, index, report)
    given = [respelled(name) for name in given]
    distinct = list(dict.fromkeys(given))
    numbers = index.resolve(distinct, report)
    rows = np.asarray(pd.unique(numbers[numbers >= 0]))
    unrecognised = [name for name, number in zip(distinct, numbers, strict=True) if number < 0]
    outside = [name for name, number in zip(distinct, numbers, strict=True) if number == OUTSIDE]
    unknown = [name for name, n in zip(distinct, numbers, strict=True) if OUTSIDE < n < 0]
    report.drop("a gene that is not in this run", len(outside), outside, "names")
    report.drop("not recognised", len(unknown), unknown, "names")
    report.drop("repeats a gene", len(given) - len(unrecognised) - len(rows), unit="names")
    return GeneList(rows, unrecognised, report)


def names_in_list(
    genes: Table | str | Iterable[str], index: GeneIndex, report: FileReport
) -> list[str]:
    """Return all that a list offers as genes, without its headings and other columns."""
    if isinstance(genes, Table):
        names = _names_in_rows(_file_rows(genes), index, report)
    elif not isinstance(genes, str):
        names = [str(gene).strip() for gene in genes]
    elif re.fullmatch(r"(?i).+\.(txt|tsv|csv|xlsx?|gmt|rnk|gz)", genes.strip()):
        problem = (
            "it is a file's name, not genes. Give the genes, or the file where one is asked for."
        )
        raise InputError(genes[-80:], problem, field=report.role)
    else:
        names = _names_in_rows(_pasted_rows(genes), index, report)
    if len(names) > MOST_NAMES:
        raise _too_long(report)
    report.rows = len(names)
    return names


def _pasted_rows(text: str) -> list[list[str]]:
    separator = find_separator(text)
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        return [lines]
    rows = [line.split(None if separator == SPACES else separator) for line in lines]
    return rows if max(map(len, rows), default=0) <= MOST_COLUMNS else [[line] for line in lines]


def _file_rows(table: Table) -> list[list[str]]:
    rows: list[list[str]] = []
    for block in table.blocks():
        if len(rows) + len(block.lines) > MOST_NAMES:
            raise _too_long(table.report)
        if len(block.lines) > 1 and block.widths.max() > MOST_COLUMNS:
            raise table.error(f"it has more than {MOST_COLUMNS:,} columns. Keep that of the genes.")
        rows += block.cells.to_pylist()
    return rows


def _names_in_rows(rows: list[list[str]], index: GeneIndex, report: FileReport) -> list[str]:
    header: list[str] = []
    while len(rows) > 1 and is_heading(rows[0], rows[1], index):
        header = rows.pop(0)
        report.note("title or header", 1, [" ".join(header)], "lines")
    left_out = other_columns(header, rows[:_JUDGED_ROWS], index)
    examples = (f"column {number + 1}: {first}, …" for number, first in left_out.items())
    report.drop("taken for something other than genes", len(left_out), examples, "columns")
    cells = (cell for row in rows for at, cell in enumerate(row) if at not in left_out)
    return [name for cell in cells if cell.strip() for name in names_in(cell, index)]


def _too_long(report: FileReport) -> InputError:
    problem = f"it has more than {MOST_NAMES:,} names, the limit. Keep one organism's genes."
    return InputError(report.file, problem, field=report.role)
