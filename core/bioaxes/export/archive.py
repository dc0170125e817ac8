"""A run as one zip file, and the checks that let a stranger's file be imported safely."""

import hashlib
import io
import zipfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from bioaxes.axes.atlas import Atlas
from bioaxes.bundle import Bundle, Files
from bioaxes.data.files import explained
from bioaxes.data.settings import ReadSettings
from bioaxes.errors import BioaxesError, InputError
from bioaxes.evaluation.result import EVALUATION_FILE
from bioaxes.export import report, tables
from bioaxes.notes import NOTES_FILE
from bioaxes.store import runs

MOST_BYTES = 2**30
"""Of the archive's content, and of each of its files once decoded."""
MOST_JSON_BYTES = 50 * 2**20
RUN_FILES = frozenset(
    {runs.RECORD, "summary.json", "fit.json", "baseline.json", "input_report.json"}
    | {f"{name}.npz" for name in ("input_matrices", "geometry", "association", "heatmaps")}
    | {f"input_{name}.parquet" for name in ("genes", "terms", "taxa")}
    | {f"{name}.parquet" for name in ("axes", "terms", "genes", "keywords", "embedding", "basis")}
)


def pack_run(atlas: Atlas) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(atlas.bundle.files.keys() & {*RUN_FILES, NOTES_FILE, EVALUATION_FILE}):
            archive.writestr(zipfile.ZipInfo(name), atlas.bundle.read(name))
    return buffer.getvalue()


def import_run(path: Path | str) -> Atlas:
    """Add a downloaded run, or a zipped run folder, to the user's runs. It replaces none."""
    path = Path(path)
    files = _unpack(path)
    digest = hashlib.sha256(
        b"".join(hashlib.sha256(files[name]).digest() for name in sorted(files))
    )
    try:
        record = runs.parse_record(files[runs.RECORD], path.name)
        # Without its stage keys, nothing in it can pass for the result of another run's inputs.
        record = record.model_copy(
            update={"id": f"imported-{digest.hexdigest()[:10]}", "stages": {}}
        )
        if any(_decoded_size(name, content) > MOST_BYTES for name, content in files.items()):
            raise ValueError("a table is too large")
        _exercise(Atlas(Bundle(files), record))
    except runs.NewerFormatError:
        raise
    except Exception as error:  # Whatever is wrong with the content, the answer is the same.
        cause = error if isinstance(error, BioaxesError) else type(error).__name__
        problem = f"the run in it is damaged or too large ({cause}). Ask for it again."
        raise InputError(path.name, problem) from error
    return runs.load(runs.save(Bundle(files), record, runs.own_runs()))


def _unpack(path: Path) -> Files:
    """Read the files of a run by their names alone, so that no path in the archive is followed."""
    with explained(path), zipfile.ZipFile(path) as archive:
        members = {member.filename.rpartition("/")[2]: member for member in archive.infolist()}
        wanted = {
            name: members[name]
            for name in members.keys() & {*RUN_FILES, NOTES_FILE, EVALUATION_FILE}
        }
        if missing := RUN_FILES - wanted.keys():
            raise InputError(
                path.name,
                f"this is not a bioaxes run: {min(missing)} is missing. Import a file made by "
                "Download on the Runs page.",
            )
        if sum(member.file_size for member in wanted.values()) > MOST_BYTES:
            raise InputError(path.name, "it unpacks to more than 1 GB, the limit for a run.")
        if any(member.flag_bits & 1 for member in wanted.values()):
            raise InputError(path.name, "the archive has a password. Pack it without one.")
        return {name: archive.read(member) for name, member in wanted.items()}


def _decoded_size(name: str, content: bytes) -> float:
    """Tell how much memory a file would take, without taking it."""
    if name.endswith(".json"):
        return len(content) * MOST_BYTES / MOST_JSON_BYTES
    if name.endswith(".npz"):
        return sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist())
    about = pq.read_metadata(pa.BufferReader(content))
    groups = [about.row_group(number) for number in range(about.num_row_groups)]
    size = sum(g.total_byte_size + 4 * g.num_rows * about.num_columns for g in groups)
    schema = about.schema.to_arrow_schema()
    if size > MOST_BYTES or any(pa.types.is_nested(kind) for kind in schema.types):
        return np.inf
    # One long text, repeated in every row, is tiny until it is spelled out.
    texts = [column.name for column in about.schema if "BYTE_ARRAY" in column.physical_type]
    for column in pq.ParquetFile(pa.BufferReader(content), read_dictionary=texts).read(texts):
        for chunk in column.chunks:
            size += pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0
    return float(size)


def _exercise(atlas: Atlas) -> None:
    """Use every part of a run once, so that a damaged one fails now and not in a page."""
    genes, terms, axes = len(atlas.genes), len(atlas.terms), len(atlas.axes)
    dataset, heatmaps = atlas.dataset, atlas.bundle.arrays("heatmaps.npz")
    shapes: list[tuple[object, object]] = [
        (dataset.members.shape, (terms, genes)),
        (dataset.adjacency.shape, (genes, genes)),
        (dataset.term_taxa.shape, (terms, len(dataset.taxa))),
        (atlas.embedding.shape, (genes, axes)),
        (atlas.basis.shape, (genes, axes)),
        (heatmaps["values"].shape, (np.square(heatmaps["sizes"]).sum(),)),
        (sorted(atlas.axes.index), list(range(atlas.settings.dimensions or 0))),
        (
            atlas.terms["axis"].iloc[heatmaps["terms"]].tolist(),
            np.repeat(range(axes), heatmaps["sizes"]).tolist(),
        ),
        ({"network", "annotations"} - atlas.record.inputs.keys(), set()),
    ]
    if any(found != expected for found, expected in shapes):
        raise ValueError("its tables do not fit together")
    ReadSettings.take(atlas.record.settings)
    tables.tables(atlas)
    report.report_html(atlas)
