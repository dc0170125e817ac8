"""A user's list of genes: pasted, or one column of a table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.data.dialect import is_header_word
from bioaxes.data.genes import AMBIGUOUS, NO_GENE, Gene, GeneIndex
from bioaxes.data.report import FileReport
from bioaxes.data.tables import Table
from bioaxes.errors import InputError

MOST_NAMES = 200_000
_JUDGED_ROWS, _JUDGED_COLUMNS = 200, 50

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
        names = _names_in(Table(genes, report), index)
    else:
        names = _words([genes]) if isinstance(genes, str) else [str(gene).strip() for gene in genes]
    if len(names) > MOST_NAMES:
        raise _too_long(report)
    report.rows = len(names)
    given = [re.sub(r"^(\d+)[.,]0$", r"\1", name) for name in names if name not in NO_GENE]
    report.drop("empty or marked as missing", len(names) - len(given), unit="names")
    distinct = list(dict.fromkeys(given))
    numbers = index.resolve(distinct, report)
    rows = np.asarray(pd.unique(numbers[numbers >= 0]))
    unrecognised = [name for name, number in zip(distinct, numbers, strict=True) if number < 0]
    report.drop("not recognised, or not in this run", len(unrecognised), unrecognised, "names")
    report.drop("repeats a gene", len(given) - len(unrecognised) - len(rows), unit="names")
    return GeneList(rows, unrecognised, report)


def _words(cells: Iterable[str]) -> list[str]:
    return [word for cell in cells for word in re.findall(r"""[^\s,;|"]+""", cell)]


def _names_in(table: Table, index: GeneIndex) -> list[str]:
    rows: list[list[str]] = []
    for block in table.blocks():
        if len(rows) + len(block.lines) > MOST_NAMES:
            raise _too_long(table.report)
        rows += block.cells.to_pylist()
    column = _gene_column(rows[:_JUDGED_ROWS], index)
    if column is None:
        lines = [_words(row) for row in rows]
    else:
        table.report.format = f"table, column {column + 1}"
        lines = [[row[column].strip() if column < len(row) else ""] for row in rows]
    while len(lines) > 1 and _is_heading(lines[0], index):
        table.report.note("title or header", 1, [" ".join(lines.pop(0))], "lines")
    return [name for line in lines for name in line]


def _gene_column(rows: list[list[str]], index: GeneIndex) -> int | None:
    """Return the column of a table that holds its genes, or None if every cell is a gene."""
    across = islice(zip_longest(*rows, fillvalue=""), _JUDGED_COLUMNS)
    filled = [[cell.strip() for cell in column if cell.strip()] for column in across]
    columns = {
        number: pd.Series(cells)
        for number, cells in enumerate(filled)
        if len(cells) > max(len(rows) / 2, 1)
    }
    known = {number: _known_share(values, index) for number, values in columns.items()}
    # Counts and ranks pass for Entrez IDs, so a column of names wins over one of numbers.
    worded = {number: values.str.isdecimal().mean() < 0.5 for number, values in columns.items()}
    if len(columns) < 2 or (min(known.values()) >= 0.5 and all(worded.values())):
        return None
    titled = {number: is_header_word(values.iloc[0]) for number, values in columns.items()}
    if min(known.values()) >= 0.5 and not any(worded.values()) and not any(titled.values()):
        return None
    return max(columns, key=lambda n: (known[n] > 0.25, worded[n], titled[n], known[n]))


def _known_share(names: Iterable[str], index: GeneIndex) -> float:
    return float(np.mean([(n := index.find(name)[0]) >= 0 or n == AMBIGUOUS for name in names]))


def _is_heading(words: list[str], index: GeneIndex) -> bool:
    is_phrase = len(words) > 1 and sum(map(str.islower, words)) >= len(words) / 2
    if not is_phrase and not any(map(is_header_word, words)):
        return False
    return _known_share(words, index) <= 0.5


def _too_long(report: FileReport) -> InputError:
    problem = f"it has more than {MOST_NAMES:,} names, the limit. Keep one organism's genes."
    return InputError(report.file, problem, field=report.role)
