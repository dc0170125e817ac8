"""Files of gene pairs, with or without a label or a value."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from bioaxes.data.genes import NO_GENE
from bioaxes.data.networks.edge_list import gene_columns
from bioaxes.data.numbers import NUMBER, read_numbers
from bioaxes.data.report import FileReport
from bioaxes.data.table_rows import Block, Row, are_row_numbers, column_title, plain
from bioaxes.data.tables import Table, stack
from bioaxes.errors import InputError, SettingError

MOST_PAIRS = 5_000_000
MOST_KEPT_COLUMNS = 500
_MOST_COLUMNS = 60
_WORDS = {"true": "1", "yes": "1", "positive": "1", "false": "0", "no": "0", "negative": "0"}
_MISSING = {text.lower() for text in NO_GENE}


@dataclass(frozen=True)
class GivenPairs:
    genes: pd.DataFrame
    """The columns a and b, as they are looked up."""
    cells: pd.DataFrame
    """All the columns, as they were given. Those of a file are text."""
    gene_columns: list[str]


def read_pairs(
    pairs: Path | str | pd.DataFrame | Iterable[tuple[Any, Any]],
    columns: str | None,
    report: FileReport,
) -> GivenPairs:
    """Find the two columns of genes in a file. In a table or list they are the first two."""
    if isinstance(pairs, Path | str):
        path = Path(pairs).expanduser()
        report.file = path.name
        return _whole_file(Table(path, report), columns)
    given = pairs if isinstance(pairs, pd.DataFrame) else pd.DataFrame(list(pairs), dtype=object)
    if given.shape[1] < 2 or len(given) > MOST_PAIRS:
        problem = f"Give from 1 to {MOST_PAIRS:,} pairs of genes, as in [('TP53', 'MDM2')]."
        raise SettingError(problem, field="pairs")
    report.format, report.rows = "pairs", len(given)
    a, b = (given.iloc[:, n].astype("str").fillna("").str.strip().array for n in (0, 1))
    genes = pd.DataFrame({"a": a, "b": b}).replace(r"^(\d+)\.0$", r"\1", regex=True)
    titles = [title if isinstance(title, str) else "" for title in given.columns]
    return _given(genes, given.infer_objects(), titles, {"a": 0, "b": 1})


def _whole_file(table: Table, columns: str | None) -> GivenPairs:
    header, start, ends = _gene_columns(table, columns)
    _describe(table, header, ends)
    titles = header.cells if header else []

    def cells(block: Block) -> pd.DataFrame:
        if block.widths.max() > MOST_KEPT_COLUMNS:
            problem = f"it has over {MOST_KEPT_COLUMNS} columns, the limit. Delete some."
            raise table.error(problem, int(block.lines[block.widths.argmax()]))
        width = max(block.widths.max(), len(titles), max(ends.values()) + 1)
        return pd.DataFrame({number: block.column(number) for number in range(width)})

    rows = stack(map(cells, table.blocks(start)), table, limit=MOST_PAIRS).fillna("")
    genes = pd.DataFrame({end: table.gene_cells(rows[at]) for end, at in ends.items()})
    titles = titles + [""] * (rows.shape[1] - len(titles))
    # A spreadsheet often writes empty columns after the last.
    while not titles[-1] and len(titles) > max(ends.values()) + 1:
        if (rows[len(titles) - 1] != "").any():
            break
        titles.pop()
    return _given(genes, rows.iloc[:, : len(titles)], titles, ends)


def _given(
    genes: pd.DataFrame, cells: pd.DataFrame, titles: list[str], ends: dict[str, int]
) -> GivenPairs:
    """Name the columns that have no title. The genes' become gene_a and gene_b."""
    genes, names = genes.reset_index(drop=True), list[str]()
    for number, title in enumerate(titles):
        name = title or f"column_{number + 1}"
        while name in names:
            name += f"_{number + 1}"
        names.append(name)
    cells = cells.reset_index(drop=True).set_axis(names, axis=1)
    for end, at in ends.items():
        if not titles[at] and f"gene_{end}" not in names:
            cells[names[at]] = genes[end]
            cells = cells.rename(columns={names[at]: f"gene_{end}"})
    return GivenPairs(genes, cells, [cells.columns[at] for at in ends.values()])


def read_valued_pairs(
    path: Path, columns: str | None, target: str | None, report: FileReport
) -> tuple[pd.DataFrame, str]:
    """Return the columns a, b and value, and the value's name. Without a value, each pair has 1."""
    table = Table(path, report)
    header, start, found = _gene_columns(table, columns)
    at = _value_column(table, header, start, list(found.values()), target)
    rows = _rows(table, header, start, found | ({} if at is None else {"value": at}))
    missing = rows["a"].isin(NO_GENE) | rows["b"].isin(NO_GENE)
    rows = report.without(rows, missing, "a gene is missing", "a", "b")
    if rows.empty:
        raise table.error("no row has two genes. Check its columns.", start)
    if at is None:
        report.note("with no label or value, so each is taken as a link", len(rows), unit="rows")
        return rows.assign(value=1.0), ""
    missing = rows["value"].str.lower().isin(_MISSING)
    rows = report.without(rows, missing, "the value is missing", "a", "b")
    rows = rows.assign(value=rows["value"].str.lower().replace(_WORDS))
    values = pd.Series(read_numbers(rows["value"], table), rows.index)
    table.refuse(rows["value"][values.isna()], "a number, or a label of 1 or 0")
    if len(huge := values[~(values.abs() < 1e15)]):
        raise table.error("this value is too large. Rescale the column.", huge.index[0])
    if set(values.unique()) == {-1, 1}:
        values = values.clip(lower=0)
    return rows.assign(value=values), column_title(header, at) if header else "value"


def _gene_columns(table: Table, columns: str | None) -> tuple[Row | None, int, dict[str, int]]:
    try:
        header, start, (a, b) = gene_columns(table, columns, connected=False)
    except InputError:
        header, start = table.layout()
        if columns or len(named := _beside_values(table, start)) != 2:
            raise
        a, b = named
    return header, start, {"a": a, "b": b}


def _beside_values(table: Table, start: int) -> list[int]:
    """Find the gene columns as those without values: unlike a network's, they may share no gene."""
    sample = table.sample(start)
    cells = [sample.column(n) for n in range(min(sample.widths.max(initial=0), _MOST_COLUMNS))]
    worded = [n for n, column in enumerate(cells) if _share_of_values(column) < 0.5]
    are_ids_and_labels = not worded and len(cells) == 3 and cells[2].nunique() <= 2
    return [0, 1] if are_ids_and_labels else worded


def _share_of_values(cells: "pd.Series[str]") -> float:
    cells = cells.str.lower()
    fits = (
        cells.str.fullmatch(rf"{NUMBER}|[-+]?\d[\d.,' ]*")
        | cells.isin(_WORDS)
        | cells.isin(_MISSING)
    )
    return float(fits.mean())


def _value_column(
    table: Table, header: Row | None, start: int, genes: list[int], target: str | None
) -> int | None:
    sample = table.sample(start)
    width = min(sample.widths.max(initial=0), _MOST_COLUMNS)
    others = {n: sample.column(n) for n in range(width) if n not in genes}
    empty = [n for n, cells in others.items() if not (cells != "").any()]
    titled = [n for n in empty if header and n < len(header.cells) and header.cells[n]]
    others = {n: cells for n, cells in others.items() if n not in empty}
    if titled and not others:
        title = column_title(header, titled[0])
        raise table.error(f"column {title} is empty. Fill it in, or give the file as --network.")
    if target:
        named = header.find(plain(target)) if header else None
        at = int(target) - 1 if named is None and target.isdecimal() else named
        if at not in others:
            listed = ", ".join(column_title(header, n) for n in others) or "none"
            problem = f"it has no value column '{target}'. Choose --target from: {listed}."
            raise table.error(problem, field="target")
        return at
    numeric = [
        n for n, own in others.items() if _share_of_values(own) > 0.5 and not are_row_numbers(own)
    ]
    numeric.sort(key=lambda n: (not set(others[n].unique()) <= {"0", "1"}, n < max(genes)))
    unused = [column_title(header, n) for n in numeric[1:]]
    table.report.note("not used (--target)", len(unused), unused, "columns")
    if not numeric and (classes := [n for n, own in others.items() if 2 <= own.nunique() <= 5]):
        found = " and ".join(f"'{text[:30]}'" for text in others[classes[0]].unique())
        raise table.error(
            f"column {column_title(header, classes[0])} holds {found}. Write labels as 1 and 0, or "
            "give the file as --network if all its pairs are linked.",
            start,
        )
    return numeric[0] if numeric else None


def _describe(table: Table, header: Row | None, columns: dict[str, int]) -> None:
    titles = ", ".join(column_title(header, number) for number in columns.values())
    table.report.format = f"table of pairs (columns {titles})"


def _rows(table: Table, header: Row | None, start: int, columns: dict[str, int]) -> pd.DataFrame:
    _describe(table, header, columns)
    rows = stack((block.frame(columns) for block in table.blocks(start)), table, limit=MOST_PAIRS)
    return rows.assign(a=table.gene_cells(rows["a"]), b=table.gene_cells(rows["b"]))
