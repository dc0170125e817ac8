"""Saved runs: folders of open formats, shipped with the package or in the user's folder."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from bioaxes import paths
from bioaxes.atomic import staging, write_synced
from bioaxes.bundle import Bundle
from bioaxes.errors import StorageError
from bioaxes.lenses import LENSES, LensName
from bioaxes.record import FORMAT_VERSION, RUN_ID, RunRecord
from bioaxes.result import Result, result_class

RECORD = "run.json"
R = TypeVar("R", bound=Result)


def own_runs() -> Path:
    return paths.home() / "runs"


def shipped_runs() -> Path:
    return paths.PRECOMPUTED / "runs"


def _parents() -> tuple[Path, Path]:
    return own_runs(), shipped_runs()


def find(run: str) -> Path | None:
    """Return the folder of the run with this ID: the user's copy, if there is one."""
    if not re.fullmatch(RUN_ID, run):
        return None
    own, shipped = _parents()
    folders = own / run, own / run.rpartition("-")[0], copy_folder(run), shipped / run
    return next((at for at in folders if (at / RECORD).is_file() and id_of(at) == run), None)


def copy_folder(run: str) -> Path:
    """Return the place for the user's copy of a shipped run, named by this edition of it."""
    return own_runs() / f"{run}-{_edition(shipped_runs() / run)}"


def id_of(folder: Path) -> str:
    """Return a saved run's ID, which is its folder's name, except for a copy of a shipped run.

    A copy goes by the shipped run's ID until a release replaces that run, and from then on by
    'ID-EDITION'. Its folder is never moved, since other processes may be reading it.
    """
    name = folder.name
    if folder.parent != own_runs():
        return name
    if is_shipped(name):  # Version 0.1 named a copy by the ID alone.
        name = f"{name}-{_edition(folder)}"
    original = name.rpartition("-")[0]
    return original if is_shipped(original) and copy_folder(original).name == name else name


def _edition(folder: Path) -> str:
    with suppress(StorageError, OSError):
        return f"{parse_record((folder / RECORD).read_bytes(), folder.name).created:%Y%m%d%H%M%S}"
    return "copy"


def files_of(folder: Path) -> Bundle:
    """Return a run's files. A shipped run such as human-cc takes those it lacks from human."""
    base = folder.with_name(folder.name.partition("-")[0])
    return Bundle.of_folder(base if folder.parent == _parents()[1] else folder) | Bundle.of_folder(
        folder
    )


def is_shipped(run: str) -> bool:
    return (shipped_runs() / run / RECORD).is_file()


def parse_record(content: bytes, run: str) -> RunRecord:
    try:
        stated = json.loads(content)
        if stated["format_version"] > FORMAT_VERSION:
            raise StorageError(f"{run} was saved by a newer bioaxes. Upgrade to open it.")
        return RunRecord.model_validate(stated)
    except (ValueError, KeyError, TypeError):
        raise StorageError(f"{run} has no readable {RECORD}. Compute or import it again.") from None


def read_record(folder: Path) -> RunRecord:
    """Read a run's record. Its ID follows its folder, even if someone renamed that."""
    record = parse_record((folder / RECORD).read_bytes(), f"Run {folder.name}")
    is_saved = folder.parent in _parents()
    return record.model_copy(update={"id": id_of(folder)}) if is_saved else record


def saved() -> dict[Path, RunRecord]:
    """Return every readable run by its folder: the user's, newest first, then the shipped ones."""
    own, shipped = map(_records_in, _parents())
    newest = sorted(own.items(), key=lambda item: item[1].created.timestamp(), reverse=True)
    by_lens = sorted(shipped.items(), key=lambda item: list(LENSES).index(item[1].lens))
    return dict(newest + by_lens)


def listed(lens: LensName | None = None) -> list[Any]:
    """Open every run, or those of one lens: a shipped one only if the user has no edited copy."""
    return [
        result_class(record.lens)(files_of(at), record)
        for at, record in saved().items()
        if at == find(record.id) and lens in (None, record.lens)
    ]


def is_own(run: str) -> bool:
    """Tell whether a run is the user's, or their copy of a shipped one."""
    folder = find(run)
    return folder is not None and folder.parent == own_runs()


def change_stamp() -> str:
    """Return a text that changes whenever one of the user's runs appears, goes or is edited."""
    with suppress(OSError):
        times = [folder.stat().st_mtime_ns for folder in own_runs().glob("[!.]*/")]
        return f"{len(times)}-{max(times, default=0)}"
    return ""


def _records_in(parent: Path) -> dict[Path, RunRecord]:
    records = {}
    for folder in sorted(parent.glob("[!.]*/")):
        with suppress(StorageError, OSError):
            records[folder] = read_record(folder)
    return records


def load(run: str | Path) -> Any:
    """Open a run by its ID, such as 'human', or by its folder, as its lens's result."""
    folder = find(run) if isinstance(run, str) else None
    if folder is None and (Path(run) / RECORD).is_file():
        folder = Path(run)
    if folder is None:
        raise StorageError(f"There is no run '{run}'. See the saved ones with: bioaxes list")
    record = read_record(folder)
    return result_class(record.lens)(files_of(folder), record)


def opened(run: str) -> Result:
    """Return a saved run, whose tables stay in memory until it is edited or replaced."""
    folder = find(run)
    if folder is None:
        raise StorageError(f"There is no run '{run[:80]}'. It may have been deleted.")
    return _opened(folder, max(path.stat().st_mtime_ns for path in folder.glob("[!.]*")))


@lru_cache(maxsize=8)
def _opened(folder: Path, changed: int) -> Result:
    result: Result = load(folder)
    return result


def of_kind(kind: type[R], run: Result | str | Path) -> R:
    """Open a run unless it is open, and refuse one of another lens."""
    result = run if isinstance(run, Result) else load(run)
    if not isinstance(result, kind):
        raise StorageError(
            f"Run {result.record.id} belongs to the {result.LENS} lens, and this needs one of "
            f"{kind.LENS}. See the saved ones with: bioaxes list"
        )
    return result


def save(bundle: Bundle, record: RunRecord, target: Path, *, replace: bool = False) -> Path:
    """Make a run appear in one step. Of two identical runs saved at once, the first stays."""
    with staging(target.parent) as scratch:
        folder = scratch / "new"
        folder.mkdir()
        for name in bundle.files.keys() - {RECORD}:
            write_synced(folder / name, bundle.read(name))
        write_synced(folder / RECORD, record.model_dump_json(indent=1).encode())
        if replace and target.exists():
            for added in target.glob("[!.]*"):  # Notes, an evaluation and the like still hold.
                if not (folder / added.name).exists():
                    write_synced(folder / added.name, added.read_bytes())
            target.rename(scratch / "old")
        try:
            folder.rename(target)
        except OSError:
            if not (target / RECORD).is_file():
                raise
    return target
