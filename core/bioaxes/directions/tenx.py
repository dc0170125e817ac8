"""10x Genomics' Matrix Market files: a folder of three, or its zip."""

import re
import shutil
import zipfile
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from scipy import io, sparse

from bioaxes.data.files import explained, open_bytes, refuse_large_archive
from bioaxes.data.report import FileReport
from bioaxes.data.tables import Table, stack
from bioaxes.directions.matrix import MOST_NAMES, Matrix, check_size, genes_only, refuse

PARTS = {
    "expression": r"\.mtx(\.gz)?$",
    "features": r"(features|genes)\.(tsv|txt|csv)(\.gz)?$",
    "barcodes": r"barcodes\.(tsv|txt|csv)(\.gz)?$",
}
_EXPECTED = "matrix.mtx, features.tsv (or genes.tsv) and barcodes.tsv"


def parts_beside(path: Path) -> dict[str, Path]:
    """Return the three files of a folder, or of the matrix that is named; else nothing."""
    if path.is_dir():
        folder, prefix = path, ""
    elif _is_matrix(path.name) and path.exists():
        # GEO keeps many samples in one folder, each with its own prefix.
        folder, prefix = path.parent, re.sub(r"(?i)(matrix)?\.mtx(\.gz)?$", "", path.name)
    else:
        return {}
    with explained(folder):
        names = sorted(file.name for file in folder.iterdir() if file.is_file())
    own = [name for name in names if name.startswith(prefix)]
    chosen = _choose(own if len(own) >= len(PARTS) else names, path)
    return {role: folder / name for role, name in chosen.items()}


def is_zipped(path: Path) -> bool:
    with explained(path):
        if not zipfile.is_zipfile(path):
            return False
        with zipfile.ZipFile(path) as archive:
            return any(map(_is_matrix, archive.namelist()))


def read_zip(path: Path, report: FileReport) -> Matrix:
    with explained(path), zipfile.ZipFile(path) as archive, TemporaryDirectory() as folder:
        refuse_large_archive(path)
        files = {}
        for role, name in _choose(archive.namelist(), path).items():
            if archive.getinfo(name).flag_bits & 1:
                raise refuse(path.name, "the archive has a password. Unpack it first.")
            files[role] = Path(folder, role.replace("expression", "matrix.mtx"))
            with archive.open(name) as member, files[role].open("wb") as copy:
                shutil.copyfileobj(member, copy)
        return read_parts(files, report)


def read_parts(files: dict[str, Path], report: FileReport) -> Matrix:
    report.format = "10x Matrix Market"
    path = files["expression"]
    shape = _announced_shape(path)
    features, barcodes = _names(files["features"]), _names(files["barcodes"])
    if shape not in ((len(features), len(barcodes)), (len(barcodes), len(features))):
        raise refuse(
            path.name,
            f"it is {shape[0]:,} × {shape[1]:,}, but {len(features):,} features and "
            f"{len(barcodes):,} barcodes are listed. Give one sample's files, without headers.",
        )
    try:
        with open_bytes(path) as file:
            entries = io.mmread(file, spmatrix=False)
    except (ValueError, OverflowError) as error:
        raise refuse(path.name, f"it is damaged ({error}). Download it again.") from None
    entries = sparse.coo_array(entries)
    with np.errstate(over="ignore"):
        entries.data = entries.data.astype(np.float32)
    values = (entries if shape[0] == len(features) else entries.T).tocsr()
    report.rows = len(features)
    symbols = features["symbol"].where(features["symbol"] != "", features["id"])
    genes, ids = pd.Index(symbols.array), pd.Index(features["id"].array)
    matrix = Matrix(values, genes, pd.Index(barcodes["id"].array), ids=ids)
    return genes_only(matrix, pd.Index(features["kind"].array), report)


def _is_matrix(name: str) -> bool:
    return bool(re.search(PARTS["expression"], name.lower()))


def _choose(names: Iterable[str], source: Path) -> dict[str, str]:
    visible = [name for name in names if not name.rpartition("/")[2].startswith(".")]
    chosen = {}
    for role, pattern in PARTS.items():
        found = [name for name in visible if re.search(pattern, name.lower())]
        if role == "expression" and source.name in found:
            found = [source.name]
        if len({name.removesuffix(".gz") for name in found}) != 1:
            held = ", ".join(found[:3]) or f"no {role.replace('expression', 'matrix')} file"
            raise refuse(
                source.name,
                f"10x data is one each of {_EXPECTED}, but here is {held}. Give one sample's "
                "folder, or a zip of it.",
            )
        chosen[role] = found[0]
    return chosen


def _announced_shape(path: Path) -> tuple[int, int]:
    """Read the header ourselves, to refuse a matrix before room is made for it."""
    with open_bytes(path) as file:
        head = file.read(2**16).lower()
    sizes = re.search(rb"(?m)^\s*(\d{1,18})\s+(\d{1,18})[ \t]*(\d{0,18})\s*$", head)
    if not re.match(rb"%%matrixmarket matrix \w+ (real|integer) general", head) or not sizes:
        raise refuse(path.name, "this is not a Matrix Market file of numbers. Download it again.")
    rows, columns = int(sizes[1]), int(sizes[2])
    check_size(path.name, (rows, columns), int(sizes[3] or rows * columns))
    return rows, columns


def _names(path: Path) -> pd.DataFrame:
    table = Table(path, FileReport(role="expression", file=path.name))
    frames = (block.frame({"id": 0, "symbol": 1, "kind": 2}) for block in table.blocks())
    return stack(frames, table, limit=MOST_NAMES)
