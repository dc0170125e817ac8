"""Reading all input files, and matching their samples by name."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Sparse
from bioaxes.data.inputs import InputFile
from bioaxes.data.report import FileReport
from bioaxes.directions import h5ad, tenx
from bioaxes.directions.depth import Depth, find_depth
from bioaxes.directions.gene_sets import GeneSets, SetFiles
from bioaxes.directions.matrix import Matrix, check_values, refuse, some
from bioaxes.directions.own_maps import find_map
from bioaxes.directions.samples import SampleTable, mismatch, overlap, positions, useful_labels
from bioaxes.directions.settings import DirectionsSettings
from bioaxes.directions.units import Scale, make_linear
from bioaxes.directions.wide_tables import read_matrix
from bioaxes.progress import READING, Progress, silent


@dataclass(frozen=True)
class Study:
    expression: Sparse
    """genes × samples, as counts or TPM."""
    scale: Scale
    depth: Depth
    samples: "pd.Index[str]"
    points: pd.DataFrame | None
    """The embedding, under its own column names, unless it is yet to be computed."""
    labels: pd.DataFrame
    sets: GeneSets
    reports: list[FileReport]


def read_study(
    inputs: dict[str, InputFile],
    settings: DirectionsSettings,
    taxon: int | None = None,
    progress: Progress = silent,
) -> Study:
    """Read the files, keyed by their role. The small ones go first, so that they fail early."""
    paths = {role: file.path for role, file in inputs.items()}
    reports = {
        role: FileReport(role=role, file=file.name, sha256=file.sha256)
        for role, file in inputs.items()
        if role not in ("features", "barcodes")
    }
    report = reports["expression"]
    progress(READING, 0)
    set_files = SetFiles(paths, reports)
    tables = {
        role: SampleTable.read(paths[role], reports[role])
        for role in ("embedding", "labels")
        if role in paths
    }
    matrix = _read_expression(paths, settings, report)
    progress(READING, 0.5)
    if not matrix.is_oriented:
        in_rows = _are_samples_in_rows(matrix, list(tables.values()), set_files, settings, report)
        matrix = matrix.transposed() if in_rows else matrix
        report.format = f"table with samples in {'rows' if in_rows else 'columns'}"
    matrix = _tidy(matrix, report)
    points: pd.DataFrame | None = None
    if "embedding" in tables:
        matrix, points = _with_embedding(matrix, tables["embedding"], settings, report)
    if "labels" in tables:
        given = _labels(matrix.samples, tables["labels"], report.file)
        further = matrix.labels.drop(columns=given.columns, errors="ignore")
        matrix = replace(matrix, labels=given.join(further))
    if points is None:
        matrix, points = _with_own_map(matrix, settings, report)
    scale = make_linear(matrix.values, settings.units, report.file)
    matrix = _distinct_genes(matrix, report)
    depth = find_depth(matrix.values, scale, matrix.labels, settings.normalise)
    progress(READING, 0.7)
    sets = set_files.read(matrix, taxon, settings)
    labels = useful_labels(
        matrix.labels, reports.get("labels") or reports.get("embedding") or report
    )
    for role, account in reports.items():
        account.release = inputs[role].release or account.release
    progress(READING, 1)
    return Study(
        matrix.values, scale, depth, matrix.samples, points, labels, sets, [*reports.values()]
    )


def _read_expression(
    paths: dict[str, Path], settings: DirectionsSettings, report: FileReport
) -> Matrix:
    path = paths["expression"]
    if h5ad.is_hdf5(path):
        return h5ad.read_h5ad(path, settings.layer, report)
    if settings.layer:
        raise refuse(path.name, "only an .h5ad has layers. Leave out --layer.", "layer")
    if "features" in paths:
        return tenx.read_parts(paths, report)
    return tenx.read_zip(path, report) if tenx.is_zipped(path) else read_matrix(path, report)


def _are_samples_in_rows(
    matrix: Matrix,
    tables: list[SampleTable],
    set_files: SetFiles,
    settings: DirectionsSettings,
    report: FileReport,
) -> bool:
    if settings.samples_in != "auto":
        return settings.samples_in == "rows"
    sides = matrix.genes, matrix.samples
    rows, columns = (sum(overlap(names, table) for table in tables) for names in sides)
    if min(rows, columns) * 4 >= max(rows, columns):
        columns, rows = map(set_files.count_genes, sides)
    if min(rows, columns) * 4 >= max(rows, columns):
        raise refuse(
            report.file,
            f"cannot tell whether its rows (such as {some(sides[0])}) or its columns (such as "
            f"{some(sides[1])}) are the samples, as the other files name neither, or both. Say "
            "which with --samples-in rows or --samples-in columns.",
            "samples_in",
        )
    return rows > columns


def _tidy(matrix: Matrix, report: FileReport) -> Matrix:
    values = matrix.values.tocsr()
    values.sum_duplicates()
    values.eliminate_zeros()
    matrix = replace(matrix, values=values, labels=matrix.labels.reindex(range(values.shape[1])))
    check_values(report.file, matrix)
    if len(again := matrix.samples[matrix.samples.duplicated()]):
        problem = f"the sample '{again[0]}' is there twice. Give each sample its own name."
        raise refuse(report.file, problem)
    return matrix


def _with_embedding(
    matrix: Matrix, table: SampleTable, settings: DirectionsSettings, report: FileReport
) -> tuple[Matrix, pd.DataFrame]:
    own, column = table.table.report, table.name_column(matrix.samples)
    if not overlap(matrix.samples, table):
        raise table.table.error(
            f"its samples (such as {some(pd.Index(table.cells[column]))}) are not those of "
            f"{report.file} (such as {some(matrix.samples)}). Samples are matched by name, so "
            "begin each row with the expression's name for it."
        )
    names, points = table.names(column), table.coordinates(settings.coordinates, column)
    rows = positions(matrix.samples, names, own)
    unplaced, unmeasured = matrix.samples[rows < 0], names.delete(rows[rows >= 0])
    if (len(unplaced) or len(unmeasured)) and not settings.shared_samples:
        sides = mismatch(unplaced, report.file), mismatch(unmeasured, own.file)
        raise table.table.error(
            f"the samples do not match: {' and '.join(filter(None, sides))}. Correct the names, or "
            f"use the {(rows >= 0).sum():,} that are in both with --shared-samples.",
            field="shared_samples",
        )
    report.drop("not in the embedding", len(unplaced), unplaced, "samples")
    own.drop("not in the expression", len(unmeasured), unmeasured, "samples")
    own.format = f"table of samples (columns {', '.join(points.columns)})"
    kept, rows = np.flatnonzero(rows >= 0), rows[rows >= 0]
    labels = _take(table.labels(column, *points), rows)
    labels = labels.join(_take(matrix.labels.drop(columns=labels.columns, errors="ignore"), kept))
    return _only(matrix, kept, labels, report), _take(points, rows)


def _with_own_map(
    matrix: Matrix, settings: DirectionsSettings, report: FileReport
) -> tuple[Matrix, pd.DataFrame | None]:
    own = find_map(matrix, settings.coordinates, report)
    if own is None:
        return matrix, None
    is_placed = np.isfinite(own.points.to_numpy()).all(axis=1)
    unplaced, kept = matrix.samples[~is_placed], np.flatnonzero(is_placed)
    if len(unplaced) and not (settings.shared_samples and len(kept)):
        problem = (
            f"{len(unplaced):,} samples (such as {some(unplaced)}) have no place in {own.name}. "
            "Remove them, or leave them out with --shared-samples."
        )
        raise refuse(report.file, problem, "shared_samples")
    report.drop("not in the embedding", len(unplaced), unplaced, "samples")
    report.format += f" with {own.name}"
    labels = _take(matrix.labels.drop(columns=list(own.columns)), kept)
    return _only(matrix, kept, labels, report), _take(own.points, kept)


def _only(matrix: Matrix, kept: Array, labels: pd.DataFrame, report: FileReport) -> Matrix:
    values = matrix.values[:, kept] if len(kept) < len(matrix.samples) else matrix.values
    matrix = replace(matrix, values=values, samples=matrix.samples[kept], labels=labels)
    check_values(report.file, matrix)
    return matrix


def _labels(samples: "pd.Index[str]", table: SampleTable, expression: str) -> pd.DataFrame:
    report, column = table.table.report, table.name_column(samples)
    if not overlap(samples, table):
        raise table.table.error(
            f"it names none of the samples of {expression} (such as {some(samples)}). Begin each "
            "row with the expression's name for the sample."
        )
    names = table.names(column)
    rows = positions(samples, names, report)
    unused = names.delete(rows[rows >= 0])
    report.drop("not in the expression", len(unused), unused, "samples")
    report.note("left without labels", int((rows < 0).sum()), samples[rows < 0], "samples")
    return _take(table.labels(column), rows)


def _distinct_genes(matrix: Matrix, report: FileReport) -> Matrix:
    """Of rows with one name, keep the most expressed."""
    if matrix.genes.is_unique:
        return matrix
    order = np.argsort(-matrix.values.sum(axis=1), kind="stable")
    is_again = matrix.genes[order].duplicated()
    again, kept = matrix.genes[order[is_again]], np.sort(order[~is_again])
    report.drop("named like a gene that is more expressed", len(again), again, "genes")
    ids = None if matrix.ids is None else matrix.ids[kept]
    return replace(matrix, values=matrix.values[kept], genes=matrix.genes[kept], ids=ids)


def _take(table: pd.DataFrame, rows: Array) -> pd.DataFrame:
    return table.reindex(rows).reset_index(drop=True)
