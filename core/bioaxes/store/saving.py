"""The one way in which a lens's run is named, reused and saved."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from bioaxes import __version__
from bioaxes.atomic import check_writable
from bioaxes.bundle import Bundle, Files
from bioaxes.data import READERS_VERSION
from bioaxes.data.inputs import InputFile
from bioaxes.lenses import LensName
from bioaxes.notes import LONGEST_NAME
from bioaxes.record import InputRecord, RunRecord
from bioaxes.store import editing, known_files, runs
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
    """
    records = input_records(inputs)
    files = {role: record.model_dump() for role, record in records.items()}
    key = stage_key(lens, READERS_VERSION, version, files, settings)
    target = target or runs.own_runs() / key.removeprefix(f"{lens}-")[:12]
    if not stages.fresh and (target / runs.RECORD).is_file():
        stages.progress("Whole run (reused)", 1)
    else:
        check_writable(target.parent)
        results, default_name = compute()
        record = RunRecord(
            bioaxes_version=__version__,
            lens=lens,
            id=target.name,
            name=default_name[:LONGEST_NAME],
            created=datetime.now(UTC),
            settings=settings,
            inputs=records,
            stages=stages.kept_in(results),
        )
        runs.save(Bundle(results), record, target, replace=stages.fresh)
    for file in inputs.values():
        if file.path.is_file():
            known_files.remember(file)
    # Running it again must not replace a name that the user gave.
    if name and not runs.load(target).notes.run.name:
        editing.annotate(target.name, name=name[:LONGEST_NAME])
    return target
