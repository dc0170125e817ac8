"""AnnData files. Only the matrix in use, the names, labels and embeddings are read."""

import math
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.data.files import explained
from bioaxes.data.report import FileReport
from bioaxes.directions.matrix import Matrix, check_size, refuse
from bioaxes.extras import require

ROWS_AT_ONCE = 1024
_SYMBOLS = "feature_name", "gene_symbols", "gene_symbol", "symbol"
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
            embeddings = {
                name: np.asarray(array, float)
                for name, array in file.get("obsm", {}).items()
                if getattr(array, "shape", ()) in ((len(obs), 2), (len(obs), 3))
            }
            if values.shape != (len(var), len(obs)):
                raise ValueError
    except (OSError, KeyError, ValueError, TypeError, AttributeError):
        raise refuse(
            path.name,
            "it is damaged, or is not AnnData. Save it with anndata 0.8 or later; of 10x's output, "
            "give the matrix folder, not the .h5.",
        ) from None
    report.format, report.rows = f"AnnData ({layer})", len(obs)
    names = _texts(var.index)
    symbols = next((_texts(var[column]) for column in _SYMBOLS if column in var), names)
    ids = next((_texts(var[column]) for column in _IDS if column in var), names)
    labels = obs.reset_index(drop=True).rename(columns=str)
    return Matrix(values, symbols, _texts(obs.index), ids=ids, labels=labels, embeddings=embeddings)


def _choose_layer(file: Any, wanted: str | None, name: str) -> tuple[str, str]:
    """X has often been scaled, or cut down to the variable genes, so it comes last."""
    places = {layer: f"layers/{layer}" for layer in file.get("layers", ())}
    places |= {layer: place for layer, place in (("raw", "raw/X"), ("X", "X")) if place in file}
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
