"""Tables with a name at the head of each row and column: expression, embeddings and labels."""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from bioaxes.arrays import Array, Sparse
from bioaxes.data.genes import NO_GENE
from bioaxes.data.numbers import JUDGED_CELLS, Numbers, is_missing
from bioaxes.data.report import FileReport
from bioaxes.data.table_rows import Block, Row, plain
from bioaxes.data.tables import Table
from bioaxes.directions.matrix import Matrix, check_size

_ID_TITLE = r"(?i)gene|entrez|(\b|_)id$|^(sample|cell)$"
_SUMMARY = (
    r"(?i)(grand )?total|sum|mean|average|__\w+|N_(unmapped|multimapping|noFeature|ambiguous)"
)
"""A spreadsheet's totals, and the reads that HTSeq and STAR could not assign."""
_ABOUT_GENES = (
    r"(gene|exon|tx|transcript|feature)?(eff|effective)?(length|width|size|start|end)(bp|pos|position)?"
    r"|chr|chrom|chromosome(name)?|seqnames?|strand|gc(content|percent)|percentagegenegccontent"
    r"|(entrez|ncbi|hgnc)(gene)?(id)?|geneid|tax(on)?id"
    r"|basemean|aveexpr|log2?(fc|foldchange|cpm)|lfcse|(adj)?pval(ue)?|padj|qval(ue)?|fdr"
)
"""Titles of numbers that describe a gene, as featureCounts, cBioPortal and DESeq2 write them."""


def first_row(table: Table) -> tuple[Row, int]:
    """Return the first row that spans the table, below any title, and the table's width."""
    width = Counter(_reach(row) for row in reversed(table.body)).most_common(1)[0][0]
    first = next(row for row in table.body if _reach(row) >= max(width - 1, min(width, 2)))
    width = max(width, _reach(first))
    below = [row for row in table.body if row.line > first.line][:2]
    if "" in first.cells[1:width] and len(below) == 2:  # Merged cells may group the true titles.
        second, third = (any(are_numbers([cell]) for cell in row.cells[:50]) for row in below)
        first = below[0] if third and not second and below[0].width >= width - 1 else first
    above = [row for row in table.head if row.line < first.line and _reach(row) == width]
    if above and are_numbers(first.cells[1:width]):  # A header that begins with #.
        return Row(above[-1].line, [above[-1].cells[0].lstrip("#! "), *above[-1].cells[1:]]), width
    return first, width


def titles(header: Row, width: int) -> list[str]:
    """R writes row names without a column name."""
    return ([""] * (_reach(header) < width) + header.cells)[:width]


def are_numbers(cells: list[str]) -> bool:
    values = Numbers(decimal_comma=True).parse(pa.array(cells, pa.string()))
    return bool(np.isfinite(values).all())


def cells_of(block: Block, columns: Array) -> pa.Array:
    """Return these columns' cells, row after row. Short rows give ''."""
    positions = block.cells.offsets.to_numpy()[:-1, None] + columns
    beyond = columns >= block.widths[:, None]
    return block.cells.values.take(pa.array(positions.ravel(), mask=beyond.ravel())).fill_null("")


def check_widths(block: Block, width: int, table: Table) -> None:
    if block.widths.max() > width and len(extra := block.from_column(width)):
        raise table.error(
            f"it has more cells than the header's {width:,}. Correct this line.", extra.index[0]
        )


def read_matrix(path: Path, report: FileReport) -> Matrix:
    """Read rows as genes and columns as samples, though it may prove to be the other way round."""
    table = Table(path, report)
    report.format = "table"
    header, width = first_row(table)
    names = pd.Index(titles(header, width), dtype="str")
    parts: list[Sparse] = []
    rows, entries, lines = [], 0, 0
    for block in table.blocks(header.line + 1):
        check_widths(block, width, table)
        if not parts:
            numbers, columns, named = _columns(block, names, table)
        block = block.where(~_is_header_again(block, names, columns, report))
        is_total = block.column(named).str.fullmatch(_SUMMARY).to_numpy()
        report.drop("a row of totals", is_total.sum(), block.column(named)[is_total])
        block = block.where(~is_total)
        cells = cells_of(block, columns)
        values = numbers.parse(cells).reshape(-1, len(columns))
        rows.append(_row_names(block, named, names))
        if len(wrong := np.argwhere(~np.isfinite(values))):
            row, column = wrong[0]
            cell = cells[row * len(columns) + column].as_py().strip()[:40]
            raise table.error(
                f"the value for {rows[-1].iloc[row]} and {names[columns[column]]} is missing or "
                f"not a number ({cell!r}). Fill it in, or remove that gene or sample.",
                block.lines[row],
            )
        with np.errstate(over="ignore"):
            parts.append(sparse.csr_array(values.astype(np.float32)))
        entries, lines = entries + parts[-1].nnz, lines + len(values)
        check_size(path.name, (lines, len(columns)), entries)
    if not parts:
        raise table.error("it has a header but no data rows. Check that the right file was saved.")
    row_names = pd.concat(rows)
    if (row_names == "").any() or (names[columns] == "").any():
        line = row_names.index[row_names == ""][0] if (row_names == "").any() else header.line
        raise table.error("a gene or sample has no name. Name it, or remove it.", line)
    stacked = sparse.vstack(parts, format="csr")
    return Matrix(stacked, pd.Index(row_names.array), names[columns], is_oriented=False)


def _columns(block: Block, names: "pd.Index[str]", table: Table) -> tuple[Numbers, Array, int]:
    """Return how numbers are written, the columns that hold them, and the column of names."""
    block = block.where(np.arange(len(block.lines)) < max(JUDGED_CELLS // len(names), 10))
    cells = cells_of(block, np.arange(len(names)))
    numbers = Numbers.of(cells, table)
    shape = len(block.lines), len(names)
    values = numbers.parse(cells).reshape(shape)
    is_number = np.isfinite(values)
    is_text = (~is_number & ~is_missing(cells).reshape(shape)).sum(axis=0) > is_number.sum(axis=0)
    is_data = ~is_text & ((names != "") | is_number.any(axis=0))
    # Numbers in the first column are IDs, or a saved data frame's row numbers, if all differ.
    are_ids = len(np.unique(values[:, 0])) == shape[0] and not (values[:, 0] % 1).any()
    are_ids = are_ids or bool(re.search(_ID_TITLE, names[0]))
    varied = (
        at for at in np.flatnonzero(is_text).tolist() if 2 * block.column(at).nunique() > shape[0]
    )
    named = 0 if are_ids and names[0] else int(next(varied, is_text.argmax()))
    is_data[[named, 0 if are_ids or not names[0] else named]] = False
    is_total = is_data & names.str.fullmatch(_SUMMARY)
    is_about = is_data & names.map(plain).str.fullmatch(_ABOUT_GENES)
    columns = np.flatnonzero(is_data & ~is_total & ~is_about)
    is_text[named] = False
    if len(columns) < max(2, is_text.sum()):
        raise table.error(
            "expected names in the first row and column, and numbers in all other cells.",
            block.lines[0],
        )
    table.report.drop("text, not expression", is_text.sum(), names[is_text], "columns")
    table.report.drop("a column of totals", is_total.sum(), names[is_total], "columns")
    table.report.drop(
        "describes the genes, not a sample", is_about.sum(), names[is_about], "columns"
    )
    return numbers, columns, named


def _row_names(block: Block, named: int, titles: "pd.Index[str]") -> "pd.Series[str]":
    """cBioPortal leaves a symbol empty where it has only the Entrez ID, in the next column."""
    names = block.column(named)
    if named + 1 < len(titles) and plain(titles[named + 1]).startswith("entrez"):
        return names.mask(names.isin(NO_GENE), block.column(named + 1))
    return names


def _is_header_again(
    block: Block, names: "pd.Index[str]", columns: Array, report: FileReport
) -> Array:
    again = np.ones(len(block.lines), bool)
    for column in 0, columns[0], columns[-1]:
        again &= np.asarray(block.column(column) == names[column])
    report.note("title or header", int(again.sum()), unit="lines")
    return again


def _reach(row: Row) -> int:
    return next((n for n in range(len(row.cells), 0, -1) if row.cells[n - 1]), 0)
