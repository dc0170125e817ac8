"""AnnData files. Only the matrix in use, the names, labels and embeddings are read."""

import math
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.arrays import Array
from bioaxes.data.files import explained
from bioaxes.data.genes import NO_GENE
from bioaxes.data.report import FileReport
from bioaxes.directions.matrix import Matrix, check_size, genes_only, refuse
from bioaxes.extras import require

ROWS_AT_ONCE = 1024
_SYMBOLS = "feature_name", "gene_symbols", "gene_symbol", "symbol", "gene_name"
_KINDS = "feature_types", "feature_type", "modality"
_IDS = "gene_ids", "gene_id", "ensembl_id"


def is_hdf5(path: Path) -> bool:
    with explained(path), path.open("rb") as file:
        return file.read(4) == b"\x89HDF" or path.suffix.lower() == ".h5ad"


def read_h5ad(path: Path, layer: str | None, report: FileReport) -> Matrix:
    require("anndata", "expression", "Reading .h5ad", field="expression")
    import h5py
    from anndata.io import read_elem

    try:
        with h5py.File(path, "r") as file:
            if not _is_self_contained(file):
                raise refuse(path.name, "it points to other files. Save it again with anndata.")
            layer, place = _choose_layer(file, layer, path.name)
            stored = file[place]
            is_dense = isinstance(stored, h5py.Dataset)
            shape = tuple(map(int, stored.shape if is_dense else stored.attrs["shape"]))
            check_size(path.name, shape, 0 if is_dense else len(stored["data"]))
            values = _dense(stored, path.name) if is_dense else _sparse(stored, shape)
            values = values.T.tocsr()
            obs, var = (read_elem(file[n]) for n in ("obs", "raw/var" if layer == "raw" else "var"))
            # raw has its own table of genes, which often lacks the symbols and feature types.
            var = var if layer != "raw" else _with_columns_of(var, read_elem(file["var"]))
            maps = {name: _map(item, len(obs)) for name, item in file.get("obsm", {}).items()}
            unused = [name for name in _layers(file) if name != layer]
            if values.shape != (len(var), len(obs)):
                raise ValueError
    except (OSError, KeyError, ValueError, TypeError, AttributeError):
        raise refuse(
            path.name,
            "it is damaged, or is not AnnData. Save it with anndata 0.8 or later; of 10x's output, "
            "give the matrix folder, not the .h5.",
        ) from None
    report.format, report.rows = f"AnnData ({layer})", len(obs)
    report.note("not used (--layer)", len(unused), unused, "layers")
    unused = [name for name, points in maps.items() if points is None]
    report.note(
        "not used, as a map has 2 or 3 columns of numbers", len(unused), unused, "embeddings"
    )
    names = _texts(var.index)
    matrix = Matrix(
        values,
        _column(var, _SYMBOLS, names),
        _texts(obs.index),
        ids=_column(var, _IDS, names),
        labels=obs.reset_index(drop=True).rename(columns=str),
        embeddings={name: points for name, points in maps.items() if points is not None},
    )
    return genes_only(matrix, _column(var, _KINDS, _texts([""] * len(var))), report)


def _column(
    var: pd.DataFrame, titles: tuple[str, ...], otherwise: "pd.Index[str]"
) -> "pd.Index[str]":
    """Return the first of these columns that is there, with its gaps filled."""
    own = {str(title).lower(): title for title in var}
    cells = next((var[own[title]] for title in titles if title in own), None)
    if cells is None:
        return otherwise
    texts = _texts(cells)
    # Saved as text, a missing value is 'nan'. A single 'nan' is kept, as it is a fly gene.
    is_gap = (
        cells.isna().to_numpy() | texts.isin(NO_GENE) | ((texts == "nan") & texts.duplicated(False))
    )
    return texts.where(~is_gap, otherwise)


def _with_columns_of(var: pd.DataFrame, other: pd.DataFrame) -> pd.DataFrame:
    further = other.drop(columns=var.columns, errors="ignore")
    return var.join(further[~further.index.duplicated()])


def _map(item: Any, samples: int) -> Array | None:
    """Read an entry of obsm, an array or a data frame, if it is 2 or 3 columns of numbers."""
    from anndata.io import read_elem

    columns = item.attrs.get("column-order", ())
    shape = (samples, len(columns)) if len(columns) else getattr(item, "shape", ())
    if shape in ((samples, 2), (samples, 3)):
        with suppress(ValueError):
            return np.asarray(read_elem(item) if len(columns) else item, float)
    return None


def _layers(file: Any) -> dict[str, str]:
    places = {layer: f"layers/{layer}" for layer in file.get("layers", ())}
    return places | {layer: at for layer, at in (("raw", "raw/X"), ("X", "X")) if at in file}


def _choose_layer(file: Any, wanted: str | None, name: str) -> tuple[str, str]:
    """X has often been scaled, or cut down to the variable genes, so it comes last."""
    places = _layers(file)
    if wanted is None:
        wanted = next((layer for layer in ("counts", "raw") if layer in places), "X")
        return wanted, places[wanted]
    if wanted not in places:
        raise refuse(name, f"it has no layer '{wanted}'. Choose from {', '.join(places)}.", "layer")
    return wanted, places[wanted]


def _is_self_contained(file: Any) -> bool:
    """HDF5 can pull in any file on the computer, which an upload must not do."""
    import h5py

    def leads_outside(name: str, link: Any) -> bool | None:
        if not isinstance(link, h5py.HardLink):
            return True
        item = file[name]
        return (isinstance(item, h5py.Dataset) and bool(item.external or item.is_virtual)) or None

    return not file.visititems_links(leads_outside)


def _sparse(stored: Any, shape: tuple[int, ...]) -> Any:
    """Narrow the types while reading, which halves the memory that a file of doubles needs."""
    kinds = {"data": np.float32, "indices": np.int32, "indptr": np.int32}
    parts = tuple(stored[part].astype(kind)[:] for part, kind in kinds.items())
    layouts = {"csr_matrix": sparse.csr_array, "csc_matrix": sparse.csc_array}
    values = layouts[stored.attrs["encoding-type"]](parts, shape=shape)
    values.check_format(full_check=True)
    return values


def _dense(stored: Any, name: str) -> Any:
    parts, entries = [], 0
    for part in range(math.ceil(len(stored) / ROWS_AT_ONCE)):
        rows = stored[part * ROWS_AT_ONCE : (part + 1) * ROWS_AT_ONCE]
        parts.append(sparse.csr_array(rows.astype(np.float32)))
        check_size(name, stored.shape, entries := entries + parts[-1].nnz)
    return sparse.vstack(parts, format="csr")


def _texts(names: Any) -> "pd.Index[str]":
    return pd.Index([str(name).strip() for name in names], dtype="str")
