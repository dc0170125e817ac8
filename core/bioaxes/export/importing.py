"""The checks that let a stranger's run be imported safely."""

import hashlib
import io
import zipfile
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from bioaxes.bundle import Bundle, Files
from bioaxes.data.files import explained
from bioaxes.errors import BioaxesError, DamageError, InputError, SettingError
from bioaxes.export.archive import files_of
from bioaxes.export.items import items_of
from bioaxes.export.saving import Export
from bioaxes.notes import NOTES_FILE
from bioaxes.result import Result, result_class
from bioaxes.store import damage, runs, writes

MOST_BYTES = 2**30
"""Of the archive's content, and of each of its files once decoded."""
MOST_JSON_BYTES = 50 * 2**20


def import_run(path: Path | str) -> Any:
    """Add a downloaded run, or a zipped run folder, to the user's runs. It replaces none."""
    path = Path(path)
    files = _unpack(path)
    digest = hashlib.sha256(
        b"".join(hashlib.sha256(files[name]).digest() for name in sorted(files))
    )
    try:
        record = runs.parse_record(files[runs.RECORD], path.name)
        # Without its keys, nothing in it can pass for the result of another run's inputs.
        record = record.model_copy(
            update={
                "id": f"imported-{digest.hexdigest()[:10]}",
                "stages": {},
                "key": "",
                "crc32": {},
            }
        )
        if any(_decoded_size(name, content) > MOST_BYTES for name, content in files.items()):
            raise ValueError("a table is too large")
        if damage.has_damaged_notes(Bundle(files)):
            raise DamageError(NOTES_FILE)
        _exercise(result_class(record.lens)(Bundle(files), record))
    except Exception as error:  # Whatever is wrong with the content, the answer is the same.
        cause = error if isinstance(error, BioaxesError) else type(error).__name__
        cause = error.file if isinstance(error, DamageError) else cause
        problem = f"the run in it is damaged or too large ({cause}). Ask for it again."
        raise InputError(path.name, problem) from error
    return runs.load(writes.save(Bundle(files), record, runs.own_runs() / record.id))


def _unpack(path: Path) -> Files:
    """Read the files of a run by their names alone, so that no path in the archive is followed."""
    with explained(path), path.open("rb") as start:
        if start.read(2) != b"PK":
            _require(path, [runs.RECORD])
    with explained(path), zipfile.ZipFile(path) as archive:
        members = {member.filename.rpartition("/")[2]: member for member in archive.infolist()}
        if sum(member.file_size for member in members.values()) > MOST_BYTES:
            raise InputError(path.name, "it unpacks to more than 1 GB, the limit for a run.")
        if any(member.flag_bits & 1 for member in members.values()):
            raise InputError(path.name, "the archive has a password. Pack it without one.")
        _require(path, {runs.RECORD} - members.keys())
        with archive.open(members[runs.RECORD]) as file:
            record = runs.parse_record(file.read(MOST_JSON_BYTES), path.name)
        kind = result_class(record.lens)
        _require(path, kind.FILES - members.keys())
        return {name: archive.read(members[name]) for name in members.keys() & files_of(kind)}


def _require(path: Path, missing: Collection[str]) -> None:
    if missing:
        raise InputError(
            path.name,
            f"this is not a bioaxes run: {min(missing)} is missing. Import a file made by "
            "Download on the Runs page.",
        )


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


def _exercise(result: Result) -> None:
    """Use every part of a run once, so that a damaged one fails now and not in a page."""
    result.check()
    result.tables()
    repr(result)
    for name, item in items_of(result.LENS).items():
        # Items that need an axis or a gene to be chosen are passed over.
        with suppress(SettingError):
            if item.figure:
                Export(result, name, {}).chart()
            elif name == "report":
                Export(result, name, {}).content()
