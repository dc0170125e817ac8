"""Saved runs: folders of open formats, shipped with the package or in the user's folder."""

import json
import re
from contextlib import suppress
from pathlib import Path

from bioaxes import paths
from bioaxes.atomic import staging, write_synced
from bioaxes.axes.atlas import Atlas
from bioaxes.bundle import Bundle
from bioaxes.errors import StorageError
from bioaxes.record import FORMAT_VERSION, RUN_ID, RunRecord

RECORD = "run.json"


def own_runs() -> Path:
    return paths.home() / "runs"


def _parents() -> tuple[Path, Path]:
    return paths.PRECOMPUTED / "runs", own_runs()


def find(run: str) -> Path | None:
    """Return the folder of the run with this ID."""
    folders = (parent / run for parent in _parents()) if re.fullmatch(RUN_ID, run) else ()
    return next((folder for folder in folders if (folder / RECORD).is_file()), None)


def read_record(folder: Path) -> RunRecord:
    try:
        stated = json.loads((folder / RECORD).read_bytes())
        if stated["format_version"] > FORMAT_VERSION:
            raise StorageError(
                f"Run {folder.name} was saved by a newer bioaxes. Upgrade bioaxes to open it."
            )
        return RunRecord.model_validate(stated)
    except (OSError, ValueError, KeyError, TypeError):
        raise StorageError(
            f"Run {folder.name} has no readable {RECORD}. Compute or import it again."
        ) from None


def saved() -> dict[Path, RunRecord]:
    """Return every readable run by its folder: the shipped ones, then the user's, newest first."""
    shipped, own = map(_records_in, _parents())
    return shipped | dict(sorted(own.items(), key=lambda item: item[1].created, reverse=True))


def _records_in(parent: Path) -> dict[Path, RunRecord]:
    records = {}
    for folder in sorted(parent.glob("[!.]*/")):
        with suppress(StorageError):
            records[folder] = read_record(folder)
    return records


def load(run: str | Path) -> Atlas:
    """Open a run by its ID, such as 'human', or by its folder."""
    folder = find(run) if isinstance(run, str) else None
    if folder is None and (Path(run) / RECORD).is_file():
        folder = Path(run)
    if folder is None:
        raise StorageError(f"There is no run '{run}'. See the saved ones with: bioaxes list")
    return Atlas(Bundle.of_folder(folder), read_record(folder))


def save(bundle: Bundle, record: RunRecord, parent: Path, *, replace: bool = False) -> Path:
    """Make a run appear in one step. Of two identical runs saved at once, the first stays."""
    target = parent / record.id
    with staging(parent) as scratch:
        folder = scratch / "new"
        folder.mkdir()
        for name in bundle.files.keys() - {RECORD}:
            write_synced(folder / name, bundle.read(name))
        write_synced(folder / RECORD, record.model_dump_json(indent=1).encode())
        if replace and target.exists():
            target.rename(scratch / "old")
        try:
            folder.rename(target)
        except OSError:
            if not (target / RECORD).is_file():
                raise
    return target
