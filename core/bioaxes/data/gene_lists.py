"""A user's list of genes: pasted, or one column of a table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.data.gene_cells import is_heading, names_in, other_columns, respelled
from bioaxes.data.genes import NO_GENE, Gene, GeneIndex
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
    report: FileReport


def gene_index(genes: pd.DataFrame) -> GeneIndex:
    """Index a table such as `Dataset.genes`, so that a gene's number is its row."""
    columns = (genes[name].tolist() for name in ("gene", "symbol", "entrez", "synonyms"))
    return GeneIndex(
        Gene(symbol, entrez, ids=[gene], synonyms=synonyms.split("|"))
        for gene, symbol, entrez, synonyms in zip(*columns, strict=True)
    )


def read_gene_list(genes: Genes, index: GeneIndex, *, role: str = "genes") -> GeneList:
    """Find genes by any ID or name. What is not found is listed, never dropped silently."""
    report = FileReport(role=role, file=genes.name if isinstance(genes, Path) else "The list")
    if isinstance(genes, Path):
        names = _read_table(Table(genes, report), index)
    elif not isinstance(genes, str):
        names = [str(gene).strip() for gene in genes]
    elif re.fullmatch(r"(?i).+\.(txt|tsv|csv|xlsx?|gz)", genes.strip()):
        problem = (
            "it is a file's name, not genes. Give the genes, or the file where one is asked for."
        )
        raise InputError(genes[-80:], problem, field=role)
    else:
        names = names_in(genes, index)
    if len(names) > MOST_NAMES:
        raise _too_long(report)
    report.rows = len(names)
    given = [respelled(name) for name in names if name not in NO_GENE]
    report.drop("empty or marked as missing", len(names) - len(given), unit="names")
    distinct = list(dict.fromkeys(given))
    numbers = index.resolve(distinct, report)
    rows = np.asarray(pd.unique(numbers[numbers >= 0]))
    unrecognised = [name for name, number in zip(distinct, numbers, strict=True) if number < 0]
    report.drop("not recognised, or not in this run", len(unrecognised), unrecognised, "names")
    report.drop("repeats a gene", len(given) - len(unrecognised) - len(rows), unit="names")
    return GeneList(rows, unrecognised, report)


def _read_table(table: Table, index: GeneIndex) -> list[str]:
    rows: list[list[str]] = []
    for block in table.blocks():
        if len(rows) + len(block.lines) > MOST_NAMES:
            raise _too_long(table.report)
        if len(block.lines) > 1 and block.widths.max() > MOST_COLUMNS:
            raise table.error(f"it has more than {MOST_COLUMNS:,} columns. Keep that of the genes.")
        rows += block.cells.to_pylist()
    header: list[str] = []
    while len(rows) > 1 and is_heading(rows[0], rows[1], index):
        header = rows.pop(0)
        table.report.note("title or header", 1, [" ".join(header)], "lines")
    left_out = other_columns(header, rows[:_JUDGED_ROWS], index)
    examples = (f"column {number + 1}: {first}, …" for number, first in left_out.items())
    table.report.drop("taken for something other than genes", len(left_out), examples, "columns")
    cells = (cell for row in rows for at, cell in enumerate(row) if at not in left_out)
    return [name for cell in cells if cell.strip() for name in names_in(cell, index)]


def _too_long(report: FileReport) -> InputError:
    problem = f"it has more than {MOST_NAMES:,} names, the limit. Keep one organism's genes."
    return InputError(report.file, problem, field=report.role)
