"""A run as tables that are safe to open in a spreadsheet, as gene sets and as graphs."""

import io
import json
import re
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.atomic import staging, write_synced
from bioaxes.bundle import Files
from bioaxes.data.files import checksum
from bioaxes.data.spellings import DATE_LIKE
from bioaxes.errors import SettingError, StorageError
from bioaxes.result import Result
from bioaxes.wording import fit_for_xml

LONGEST_CELL, MOST_ROWS = 32_767, 1_048_576
"""Excel's limits."""

_FORMULA = r"\s*[=+\-@].*"
_NUMBER_LIKE = r"\d+E\d+|0\d+|\d{1,2}[-/]\d{1,2}"
"""Such as the mouse gene 2310009E13."""


def as_tsv(table: pd.DataFrame, *, guard_dates: bool = False) -> bytes:
    """Put an apostrophe before text that a spreadsheet would run, or turn into a date or number."""
    risky = f"{_FORMULA}|{DATE_LIKE}|{_NUMBER_LIKE}" if guard_dates else _FORMULA

    def guarded(texts: "pd.Series[str]") -> "pd.Series[str]":
        return texts.mask(texts.str.fullmatch(f"(?is:{risky})"), "'" + texts)

    texts = {str(name): guarded(table[name]) for name in table.select_dtypes(["str"])}
    header = guarded(pd.Series(table.columns, dtype="str")).tolist()
    return (
        table.assign(**texts)
        .to_csv(sep="\t", index=False, header=header, lineterminator="\n", float_format="%.6g")
        .encode()
    )


def rows_shown(table: pd.DataFrame, shown: pd.DataFrame) -> pd.DataFrame:
    """Return a table's rows that a page shows, in its order, with all of the table's columns.

    A page leaves out some columns and rewords others, so rows are matched by the columns that it
    has unchanged. If those do not tell the rows apart, the result is the page's own columns.
    """
    shared = [name for name in shown if name in table]
    own, theirs = (_comparable(rows[shared]) for rows in (table, shown))
    same = [name for name in shared if set(theirs[name]) <= set(own[name])]
    found: dict[tuple[Any, ...], list[int]] = {}
    for row, key in enumerate(own[same].itertuples(index=False)):
        found.setdefault(key, []).append(row)
    keys = list(theirs[same].itertuples(index=False))
    # Rows that look alike keep their order in any sorting, so they match if all of them are shown.
    if len(keys) != len(shown) or any(len(found.get(k, ())) != n for k, n in Counter(keys).items()):
        return shown
    return table.iloc[[found[key].pop(0) for key in keys]]


def _comparable(rows: pd.DataFrame) -> pd.DataFrame:
    """Blanks become empty texts, and texts lose the capitals that a page gives them."""
    cells = rows.astype(object).where(rows.notna(), "")
    return cells.map(lambda cell: cell.lower() if isinstance(cell, str) else cell)


def as_xlsx(sheets: dict[str, pd.DataFrame]) -> bytes:
    """Write a workbook in which every text is a text cell."""
    import xlsxwriter

    if max(map(len, sheets.values())) >= MOST_ROWS:
        raise SettingError(f"Excel holds only {MOST_ROWS:,} rows. Choose TSV.", field="format")

    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        for name, table in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for column, title in enumerate(table.columns):
                cells = table.iloc[:, column].reset_index(drop=True).dropna()
                sheet.write_string(0, column, str(title), book.add_format({"bold": True}))
                is_text = not pd.api.types.is_numeric_dtype(cells)
                longest = cells.astype(str).str.len().max() if is_text and len(cells) else 0
                sheet.set_column(column, column, min(max(len(str(title)), longest, 8), 50) + 2)
                for row, value in zip(cells.index.tolist(), cells.tolist(), strict=True):
                    if is_text:
                        sheet.write_string(row + 1, column, str(value)[:LONGEST_CELL])
                    else:
                        sheet.write_number(row + 1, column, value)
    return buffer.getvalue()


def write_tables(result: Result, folder: Path | str) -> None:
    """Write what `--out` writes. Other files in the folder are left alone."""
    files = {f"{name}.tsv": as_tsv(table) for name, table in result.tables().items()}
    files |= {f"{name}.npy": _as_npy(matrix) for name, matrix in result.matrices().items()}
    files["summary.json"] = json.dumps(result.full_summary(), indent=1).encode()
    write_files(Path(folder), files, result.record.checksums)


def write_files(folder: Path, files: Files, inputs: Collection[str]) -> None:
    """Write all of the files, or none if one would replace a file with a checksum in `inputs`."""
    for path in (folder / name for name in files):
        if path.is_file() and checksum(path) in inputs:
            problem = f"{path} is one of the inputs, and would be lost. Choose another --out."
            raise StorageError(problem, field="out")
    with staging(folder) as scratch:
        for name, content in files.items():
            write_synced(scratch / name, content)
        for name in files:
            (scratch / name).replace(folder / name)


def _as_npy(array: Array) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()


def as_gmt(sets: Iterable[tuple[str, str, Iterable[str]]]) -> bytes:
    """Write gene sets, each given as its name, description and genes."""

    def cell(text: str) -> str:
        return re.sub(f"^({_FORMULA})", r"'\1", " ".join(text.split()))

    rows = ([name, description, *genes] for name, description, genes in sets)
    return "".join("\t".join(map(cell, row)) + "\n" for row in rows).encode()


def as_graphml(graph: Any) -> bytes:
    """Write a NetworkX graph for Cytoscape."""
    import networkx as nx

    buffer = io.BytesIO()
    nx.write_graphml(graph, buffer, named_key_ids=True)
    return fit_for_xml(buffer.getvalue().decode()).encode()
