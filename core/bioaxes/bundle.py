"""Named files in open formats: the shape of a cached stage and of a saved run alike."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from bioaxes.arrays import Array, Arrays
from bioaxes.errors import DamageError

Files = dict[str, bytes]
_UNREADABLE = OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile, zlib.error


def encode(values: Mapping[str, Any]) -> Files:
    """Encode each value by its name's suffix: json, npz, or parquet for tables and matrices."""
    with ThreadPoolExecutor() as pool:
        return dict(zip(values, pool.map(_encode, values, values.values()), strict=True))


def _encode(name: str, value: Any) -> bytes:
    if name.endswith(".json"):
        return json.dumps(value, indent=1, ensure_ascii=False, allow_nan=False).encode()
    buffer = io.BytesIO()
    if name.endswith(".npz"):
        np.savez_compressed(buffer, allow_pickle=False, **value)
    elif isinstance(value, pd.DataFrame):
        value.to_parquet(buffer, compression="zstd", compression_level=9, index=False)
    else:
        columns = {str(number): column for number, column in enumerate(np.asfortranarray(value).T)}
        pq.write_table(pa.table(columns), buffer, compression="zstd", store_schema=False)
    return buffer.getvalue()


class Bundle:
    """Files in memory or on disk, decoded on request. Nothing is unpickled."""

    def __init__(self, files: Mapping[str, bytes | Path]) -> None:
        self.files = dict(files)

    @classmethod
    def of_folder(cls, folder: Path) -> "Bundle":
        return cls({path.name: path for path in folder.glob("[!.]*")})

    def __or__(self, other: "Bundle") -> "Bundle":
        return Bundle(self.files | other.files)

    def read(self, name: str) -> bytes:
        with _explained(name):
            file = self.files[name]
            return file.read_bytes() if isinstance(file, Path) else file

    def json(self, name: str) -> Any:
        with _explained(name):
            return json.loads(self.read(name))

    def arrays(self, name: str) -> Arrays:
        with _explained(name), np.load(io.BytesIO(self.read(name)), allow_pickle=False) as arrays:
            return dict(arrays)

    def table(self, name: str) -> pd.DataFrame:
        table: pd.DataFrame = self._parquet(name).to_pandas()
        return table

    def matrix(self, name: str) -> Array:
        return np.array([column.to_numpy() for column in self._parquet(name).columns]).T

    def decode(self, name: str) -> Any:
        """Decode a file by its name's suffix."""
        decoders = {".json": self.json, ".npz": self.arrays, ".parquet": self._parquet}
        return decoders[Path(name).suffix](name)

    def _parquet(self, name: str) -> pa.Table:
        with _explained(name):
            return pq.ParquetFile(pa.BufferReader(self.read(name))).read()


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        raise DamageError(name) from error
