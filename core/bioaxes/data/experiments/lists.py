"""Lists without numbers: one, a GMT's rows, or a table's columns."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from bioaxes.data.experiments import roles
from bioaxes.data.experiments.columns import Columns, names_gene
from bioaxes.data.experiments.condition import Given, refuse_many
from bioaxes.data.gene_cells import respelled, without_stray_words
from bioaxes.data.gene_lists import names_in_list
from bioaxes.data.genes import NO_GENE, GeneIndex
from bioaxes.data.report import FileReport
from bioaxes.data.tables import Table


def one_list(genes: Table | str | Iterable[str], index: GeneIndex, report: FileReport) -> Given:
    names = names_in_list(genes, index, report)
    kept = [name for name in names if name not in NO_GENE]
    if isinstance(genes, Table | str):
        # The entries account for the stray words one by one, so the report need not.
        kept = without_stray_words(kept, index, report.model_copy(deep=True))
    known = NO_GENE.union(kept)
    is_stray = np.array([name not in known for name in names], bool)
    return Given.of_list("", map(respelled, names), **{"a word or number between genes": is_stray})


def is_gmt(table: Table, index: GeneIndex) -> bool:
    """Tell by the ending, or by rows that each have a name of their own and then genes."""
    if ".gmt" in table.suffixes:
        return True
    rows = [row.cells for row in table.body[:20]]
    return (
        table.separator == "\t"
        and len({cells[0] for cells in rows}) == len(rows) > 1
        and not any(names_gene(cells[0], index) for cells in rows)
        and len({row.width for row in table.body}) > 1
        and all(roles.gene_share([*filter(None, cells[2:30])], index) > 0.5 for cells in rows)
    )


def gmt_lists(table: Table, index: GeneIndex) -> list[Given]:
    rows: list[list[str]] = []
    for block in table.blocks():
        refuse_many(len(rows) + len(block.lines), table.report.file)
        rows += ([cell.strip() for cell in cells] for cells in block.cells.to_pylist())
    table.report.format = "GMT"
    # The second column is a description, though some files leave it out.
    seconds = ["".join(cells[1:2]) for cells in rows]
    first = 1 if len(set(seconds)) > 1 and all(names_gene(c, index) for c in seconds) else 2
    return [Given.of_list(cells[0], filter(None, cells[first:])) for cells in rows]


def column_lists(columns: Columns, index: GeneIndex, report: FileReport) -> list[Given]:
    """Return a list for each titled column, if several hold genes and none holds numbers."""
    titled = [at for at, title in enumerate(columns.titles) if title and columns.samples[at]]
    genes = [at for at in titled if roles.gene_share(columns.samples[at], index) > 0.5]
    genes = [at for at in genes if 2 * len(set(columns.samples[at])) > len(columns.samples[at])]
    numbers = [at for at in genes if at in columns.numeric]
    if len(genes) < max(2, len(titled)) or 0 < len(numbers) < len(genes):
        return []
    if numbers and columns.titled(f"{roles.IDS}|{roles.SYMBOLS}|rank|counts?"):
        return []
    if columns.titled(roles.CONDITIONS) and columns.titled(f"{roles.SYMBOLS}|prey"):
        return []
    refuse_many(len(genes), report.file)
    samples = (columns.samples[at] for at in genes)
    if any(_are_aliases(first, second, index) for first, second in pairwise(samples)):
        return []
    report.format = "a list in each column"
    cells = {at: columns.text(at).tolist() for at in genes}
    return [
        Given.of_list(columns.title(at), map(respelled, filter(None, cells[at]))) for at in genes
    ]


def _are_aliases(first: list[str], second: list[str], index: GeneIndex) -> bool:
    """Tell whether two columns have the same genes, by two kinds of name."""
    pairs = list(zip(first, second, strict=False))
    return 2 * sum(a != b and index.find(a)[0] == index.find(b)[0] for a, b in pairs) > len(pairs)
