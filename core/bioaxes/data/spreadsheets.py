"""Reading a workbook as rows of text."""

import datetime
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import python_calamine

from bioaxes.data.files import refuse_large_archive
from bioaxes.data.report import FileReport
from bioaxes.data.table_rows import Block
from bioaxes.errors import InputError

SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")


@contextmanager
def _workbook(path: Path) -> Iterator[python_calamine.CalamineWorkbook]:
    try:
        if zipfile.is_zipfile(path):
            refuse_large_archive(path)
        with python_calamine.CalamineWorkbook.from_path(path) as workbook:
            yield workbook
    except (OSError, zipfile.BadZipFile, python_calamine.CalamineError):
        raise InputError(
            path.name, "it cannot be opened as a spreadsheet. Save it again as xlsx or CSV."
        ) from None


def sheet_names(path: Path) -> list[str]:
    with _workbook(path) as workbook:
        return workbook.sheet_names


def read_sheet(path: Path, report: FileReport, name: str | None = None) -> Block:
    """Read the sheet of this name, by default the longest."""
    with _workbook(path) as workbook:
        names = workbook.sheet_names if name is None else [name]
        sheets = [workbook.get_sheet_by_name(own, load_merged_cells=False) for own in names]
    # Notes and legends often have a sheet of their own, before the data.
    sheet, *others = sorted(sheets, key=lambda sheet: -sheet.height)
    others = [other for other in others if other.height]
    if others:  # An error must say which one was read.
        report.file = f"{path.name} (its longest sheet, {sheet.name})"
    report.drop("not the longest sheet", len(others), (other.name for other in others), "sheets")
    rows = [[_cell_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    return Block(np.arange(1, len(rows) + 1), pa.array(rows, pa.list_(pa.string())))


def _cell_text(cell: Any) -> str:
    if isinstance(cell, datetime.date):
        return f"{cell:%Y-%m-%d}"
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
