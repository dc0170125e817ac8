"""Telling whether a saved run's files are whole."""

import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path

from bioaxes.bundle import Bundle
from bioaxes.errors import DamageError
from bioaxes.notes import NOTES_FILE, Notes
from bioaxes.record import RunRecord
from bioaxes.result import result_class

PARQUET_END = b"PAR1"
NOTES_FAULT = (
    f"The run's {NOTES_FILE} is damaged, and only what can be read of it shows. Recompute the run "
    "or save a note to repair it; the damaged file is kept beside the new one."
)


def damaged(bundle: Bundle, record: RunRecord, names: Iterable[str] | None = None) -> list[str]:
    """Read these files, by default all of a run's results, and name those that are damaged."""

    def is_whole(name: str) -> bool:
        try:
            if name in record.crc32:
                return zlib.crc32(bundle.read(name)) == record.crc32[name]
            bundle.decode(name)
        except DamageError:
            return False
        return True

    return [name for name in names or _results(bundle, record) if not is_whole(name)]


def cut_short(bundle: Bundle, record: RunRecord) -> list[str]:
    """Name the results that are missing or lack their end. This is quick enough for a list."""

    def has_end(name: str) -> bool:
        path = bundle.files.get(name)
        if not isinstance(path, Path) or name.endswith(".json"):
            return not damaged(bundle, record, [name])
        if name.endswith(".npz"):
            return zipfile.is_zipfile(path)
        try:
            with path.open("rb") as file:
                file.seek(-len(PARQUET_END), 2)
                return file.read() == PARQUET_END
        except OSError:
            return False

    return [name for name in _results(bundle, record) if not has_end(name)]


def has_damaged_notes(bundle: Bundle) -> bool:
    try:
        if NOTES_FILE in bundle.files:
            Notes.model_validate_json(bundle.read(NOTES_FILE))
    except (ValueError, DamageError):
        return True
    return False


def _results(bundle: Bundle, record: RunRecord) -> list[str]:
    kind = result_class(record.lens)
    return sorted(kind.FILES | record.crc32.keys() | (kind.OPTIONAL_FILES & bundle.files.keys()))
