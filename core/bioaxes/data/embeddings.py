"""Embeddings made elsewhere: word2vec text, tables and npz."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from bioaxes.arrays import Array
from bioaxes.data.files import refuse_large_archive
from bioaxes.data.numbers import JUDGED_CELLS, NUMBER, Numbers
from bioaxes.data.report import FileReport
from bioaxes.data.table_rows import Row
from bioaxes.data.tables import Table, stack
from bioaxes.errors import InputError

MAX_DIMENSIONS = 2000
MAX_ROWS = 500_000


def read_embedding(path: Path, report: FileReport) -> tuple[list[str], Array]:
    """Return the genes' names, and genes × dimensions."""
    names, vectors = (_read_npz if path.suffix.lower() == ".npz" else _read_table)(path, report)
    if not 2 <= vectors.shape[1] <= MAX_DIMENSIONS:
        problem = f"it has {vectors.shape[1]} dimensions. Give from 2 to {MAX_DIMENSIONS:,}."
        raise InputError(path.name, problem, field="embedding")
    if len(bad := np.flatnonzero(~(np.abs(vectors) < 1e15).all(axis=1))):
        problem = f"{names[bad[0]]} has a missing or infinite coordinate. Correct or delete it."
        raise InputError(path.name, problem, field="embedding")
    return names, vectors.astype(np.float32)


def _read_npz(path: Path, report: FileReport) -> tuple[list[str], Array]:
    report.format = "npz"
    try:
        refuse_large_archive(path)
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            arrays = list(archive.values())
        (names,) = (array for array in arrays if array.ndim == 1 and array.dtype.kind in "USiu")
        (vectors,) = (array for array in arrays if array.ndim == 2 and array.dtype.kind in "fiu")
        if len(names) != len(vectors):
            raise ValueError
    except (ValueError, TypeError, AttributeError, EOFError, zipfile.BadZipFile):
        raise InputError(
            path.name,
            "expected one array of gene names (as text, not Python objects) and one matrix with a "
            "row for each. Save it with numpy.savez(file, genes=..., embedding=...).",
            field="embedding",
        ) from None
    report.rows = len(names)
    return names.astype(str).tolist(), vectors


def _read_table(path: Path, report: FileReport) -> tuple[list[str], Array]:
    table = Table(path, report)
    width = table.body[-1].width
    first = next((row for row in table.body if row.width == width and _is_vector(row)), None)
    if first is None or width > MAX_DIMENSIONS + 1:
        raise table.error(
            f"expected a gene and then 2 to {MAX_DIMENSIONS:,} numbers on each line.",
            table.body[-1].line,
        )
    opening = table.body[0]
    is_word2vec = opening != first and opening.cells[1:] == [str(width - 1)]
    report.format = "word2vec text" if is_word2vec else "table of vectors"
    start = opening.line + 1 if is_word2vec else first.line

    def frames() -> Iterator[pd.DataFrame]:
        spelling = None
        for block in table.blocks(start):
            cells = block.from_column(1)
            texts = pa.array(cells, pa.string())
            spelling = spelling or Numbers.of(texts[:JUDGED_CELLS], table)
            numbers = spelling.parse(texts)
            table.refuse(cells[np.isnan(numbers)], "a number")
            counts = cells.index.value_counts().reindex(block.lines, fill_value=0)
            if len(uneven := counts[counts != width - 1]):
                problem = f"expected {width - 1} numbers but found {uneven.iloc[0]}. Correct it."
                raise table.error(problem, uneven.index[0])
            yield pd.DataFrame(numbers.reshape(-1, width - 1), index=block.column(0).tolist())

    rows = stack(frames(), table, limit=MAX_ROWS)
    if is_word2vec and opening.cells[0] != str(len(rows)):
        problem = f"it announces {opening.cells[0]} vectors but has {len(rows)}. Save it again."
        raise table.error(problem, opening.line)
    return rows.index.tolist(), rows.to_numpy()


def _is_vector(row: Row) -> bool:
    """A header has no numbers, or counts its columns. One faulty cell does not make a header."""
    numbers = [cell for cell in row.cells[1:] if cell]
    counting = [[str(first + n) for n in range(len(numbers))] for first in (0, 1)]
    return numbers not in counting and any(re.fullmatch(NUMBER, cell) for cell in numbers)
