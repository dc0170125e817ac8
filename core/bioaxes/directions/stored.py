"""A run's expression: one long table, from which a few genes can be read without the rest."""

import threading
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

from bioaxes.arrays import Array, Sparse

ENTRIES_IN_A_GROUP = 2**16


def encode_expression(expression: Sparse) -> bytes:
    """Write each non-zero value with its sample's number, gene after gene."""
    columns = {"sample": expression.indices.astype(np.int32, copy=False), "value": expression.data}
    buffer = pa.BufferOutputStream()
    pq.write_table(
        pa.table(columns),
        buffer,
        row_group_size=ENTRIES_IN_A_GROUP,
        compression="zstd",
        use_dictionary=["value"],
        column_encoding={"sample": "DELTA_BINARY_PACKED"},
        write_statistics=False,
    )
    return bytes(buffer.getvalue())


class StoredExpression:
    def __init__(self, file: bytes | Path, entries: Array, samples: int) -> None:
        """`entries` counts each gene's values."""
        self._source, self._samples = file, samples
        self._starts = np.r_[0, np.cumsum(entries)]
        self._whole: Sparse | None = None
        self._reading = threading.Lock()

    def load(self) -> Sparse:
        """Return genes × samples, and keep them in memory."""
        with self._reading:
            if self._whole is None:
                self._whole = self._read(np.arange(len(self._starts) - 1))
            return self._whole

    def of(self, genes: Array) -> Sparse:
        """Return the rows of these genes, which must be in ascending order."""
        return self._read(genes) if self._whole is None else self._whole[genes]

    def _read(self, genes: Array) -> Sparse:
        starts, ends = self._starts[genes], self._starts[genes + 1]
        pointers = np.r_[0, np.cumsum(ends - starts)].astype(np.int32)
        samples, values = np.empty(pointers[-1], np.int32), np.empty(pointers[-1], np.float32)
        source = self._source if isinstance(self._source, Path) else pa.BufferReader(self._source)
        with pq.ParquetFile(source) as file:
            loaded, columns, written = -1, [], 0
            for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
                while start < end:
                    group, skipped = divmod(start, ENTRIES_IN_A_GROUP)
                    if group != loaded:
                        table = file.read_row_group(group, use_threads=False)
                        loaded, columns = group, [column.to_numpy() for column in table.columns]
                    count = min(end - start, ENTRIES_IN_A_GROUP - skipped)
                    for whole, part in zip((samples, values), columns, strict=True):
                        whole[written : written + count] = part[skipped : skipped + count]
                    start, written = start + count, written + count
        matrix = sparse.csr_array((values, samples, pointers), shape=(len(genes), self._samples))
        matrix.check_format(full_check=True)
        return matrix
