"""The one way in which a lens's run is named, reused and saved."""

import zlib
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from bioaxes import __version__
from bioaxes.atomic import check_writable
from bioaxes.bundle import Bundle, Files
from bioaxes.data import READERS_VERSION
from bioaxes.data.inputs import InputFile
from bioaxes.errors import StorageError
from bioaxes.lenses import LensName
from bioaxes.notes import LONGEST_NAME
from bioaxes.progress import WHOLE_RUN_REUSED
from bioaxes.record import InputRecord, RunRecord
from bioaxes.store import damage, editing, known_files, runs, writes
from bioaxes.store.cache import stage_key
from bioaxes.store.stages import Stages


def input_records(inputs: dict[str, InputFile]) -> dict[str, InputRecord]:
    return {
        role: InputRecord(file=file.name, sha256=file.sha256, release=file.release)
        for role, file in inputs.items()
    }


def compute_once(
    lens: LensName,
    inputs: dict[str, InputFile],
    settings: dict[str, Any],
    compute: Callable[[], tuple[Files, str]],
    *,
    version: Any,
    stages: Stages,
    name: str | None = None,
    target: Path | None = None,
) -> Path:
    """Return the folder of the run with these inputs and settings, computing it if need be.

    `compute` gives the run's files and its default name. `version` is that of the lens's method.
    The folder is `target`, or else one of the user's, named by what determines the run.
    A damaged run is computed again, and keeps its notes.
    """
    records = input_records(inputs)
    files = {role: record.model_dump() for role, record in records.items()}
    key = stage_key(lens, READERS_VERSION, version, files, settings)
    target = target or _own_folder(key)
    damaged = _damaged_files(target) if target.exists() else []
    if target.exists() and not (stages.fresh or damaged):
        stages.progress(WHOLE_RUN_REUSED, 1)
    else:
        check_writable(target.parent)
        results, default_name = compute()
        record = RunRecord(
            bioaxes_version=__version__,
            lens=lens,
            id=runs.id_of(target),
            name=default_name[:LONGEST_NAME],
            created=datetime.now(UTC),
            settings=settings,
            inputs=records,
            stages=stages.kept_in(results),
            key=key,
            crc32={file: zlib.crc32(content) for file, content in results.items()},
        )
        if stages.fresh or damaged:
            writes.replace(Bundle(results), record, target, damaged)
        else:
            writes.save(Bundle(results), record, target)
        if target.parent == runs.own_runs():
            editing.inherit_notes(target)
    editing.repair_notes(target)
    for file in inputs.values():
        if file.path.is_file():
            known_files.remember(file)
    # Running it again must not replace a name that the user gave.
    if name and not runs.load(target).notes.run.name:
        editing.annotate(runs.id_of(target), name=name[:LONGEST_NAME])
    return target


def _own_folder(key: str) -> Path:
    """Return the place of the run with this key. It may be the copy of a shipped run."""
    own = (at for at, record in runs.saved().items() if record.key == key)
    usual = runs.own_runs() / key.partition("-")[2][:12]
    return next((at for at in (usual, *own) if at.parent == usual.parent and at.exists()), usual)


def _damaged_files(folder: Path) -> list[str]:
    try:
        return damage.damaged(runs.files_of(folder), runs.read_record(folder))
    except StorageError:
        return [runs.RECORD]
