"""Saved runs: folders of open formats, shipped with the package or in the user's folder."""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from bioaxes import paths
from bioaxes.bundle import Bundle
from bioaxes.errors import DamageError, StorageError
from bioaxes.lenses import LENSES, LensName
from bioaxes.notes import NOTES_FILE, Notes
from bioaxes.record import FORMAT_VERSION, RUN_ID, RunRecord
from bioaxes.result import Result, result_class
from bioaxes.store import damage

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
    return next((at for at in folders if at.is_dir() and id_of(at) == run), None)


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
    """Return a run's files. A shipped run such as human-cc finds some of its stages' in human."""
    own = Bundle.of_folder(folder)
    if folder.parent != shipped_runs():
        return own
    base = folder.with_name(folder.name.partition("-")[0])
    staged = (name for names in read_record(folder).stages.values() for name in names)
    return Bundle({name: base / name for name in staged}) | own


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
    content = b""
    with suppress(OSError):
        content = (folder / RECORD).read_bytes()
    record = parse_record(content, f"Run {id_of(folder)}")
    is_saved = folder.parent in _parents()
    return record.model_copy(update={"id": id_of(folder)}) if is_saved else record


def saved() -> dict[Path, RunRecord]:
    """Return every readable run by its folder: the user's, newest first, then the shipped ones."""
    shipped = _records_in(shipped_runs()).items()
    by_lens = sorted(shipped, key=lambda item: list(LENSES).index(item[1].lens))
    return _newest_first(own_runs()) | dict(by_lens)


def _newest_first(parent: Path) -> dict[Path, RunRecord]:
    found = _records_in(parent).items()
    return dict(sorted(found, key=lambda item: item[1].created.timestamp(), reverse=True))


def listed(lens: LensName | None = None) -> list[Any]:
    """Open every run that can be, or those of one lens. The user's copy hides a shipped one."""
    unusable = {run for run, fault in faults().items() if not fault.opens}
    return [
        _result(at, record)
        for at, record in saved().items()
        if lens in (None, record.lens) and at == find(record.id) and record.id not in unusable
    ]


def names(lens: LensName | None = None) -> dict[str, str]:
    """Return the runs' names by ID. Of runs with one name, each adds its ID."""
    results = listed(lens)
    uses = Counter(result.name for result in results)
    return {
        own.record.id: own.name if uses[own.name] == 1 else f"{own.name} ({own.record.id})"
        for own in results
    }


@dataclass(frozen=True)
class Fault:
    """What is wrong with one of the user's runs."""

    problem: str
    name: str
    record: RunRecord | None = None
    opens: bool = False


def faults() -> dict[str, Fault]:
    """Return, by their IDs, the user's runs that are damaged or of a newer format."""
    own = (at for at in sorted(own_runs().glob("[!.]*/")) if re.fullmatch(RUN_ID, at.name))
    return {id_of(at): fault for at in own if (fault := _fault(at, _changed(at)))}


@lru_cache(maxsize=1024)
def _fault(folder: Path, changed: tuple[int, ...]) -> Fault | None:
    name, bundle = notes_in(folder).run.name, files_of(folder)
    try:
        record = read_record(folder)
    except StorageError as error:
        return Fault(str(error), name or id_of(folder))
    if files := damage.cut_short(bundle, record):
        return Fault(str(DamageError(files[0])), name or record.name, record)
    if damage.has_damaged_notes(bundle):
        return Fault(damage.NOTES_FAULT, name or record.name, record, opens=True)
    return None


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
        with suppress(StorageError):
            records[folder] = read_record(folder)
    return records


def load(run: str | Path) -> Any:
    """Open a run by its ID, such as 'human', or by its folder, as its lens's result."""
    folder = find(run) if isinstance(run, str) else None
    if folder is None and (Path(run) / RECORD).is_file():
        folder = Path(run)
    if folder is None:
        raise StorageError(f"There is no run '{run}'. See the saved ones with: bioaxes list")
    return _result(folder, read_record(folder))


def _result(folder: Path, record: RunRecord) -> Any:
    bundle = files_of(folder)
    if lent := _lent_notes(folder):
        bundle |= Bundle({NOTES_FILE: lent})
    return result_class(record.lens)(bundle, record)


def sharing_axes(record: RunRecord) -> list[Path]:
    """Return the folders of the user's other runs that have this run's axes, newest first."""
    key = record.embedding_key
    own = _newest_first(own_runs()).items() if key else ()
    return [at for at, other in own if other.embedding_key == key and other.id != record.id]


def notes_in(folder: Path) -> Notes:
    with suppress(OSError):
        return Notes.read((folder / NOTES_FILE).read_bytes())
    return Notes()


def shared_notes(record: RunRecord) -> Notes:
    """Return the labels and notes that other runs have on this run's axes."""
    found = (notes_in(folder).axes.items() for folder in reversed(sharing_axes(record)))
    return Notes(axes={axis: note for own in found for axis, note in own})


def _lent_notes(folder: Path) -> bytes:
    """A shipped run cannot be written to, so it shows the labels of the user's runs on its axes."""
    is_unedited = folder.parent == shipped_runs()
    return _notes_for(folder, own_runs(), change_stamp()) if is_unedited else b""


@lru_cache(maxsize=32)
def _notes_for(folder: Path, parent: Path, changed: str) -> bytes:
    notes = shared_notes(read_record(folder))
    return notes.encoded() if notes.axes else b""


def opened(run: str) -> Result:
    """Return a saved run, whose tables stay in memory until it is edited or replaced."""
    folder = find(run)
    if folder is None:
        raise StorageError(f"There is no run '{run[:80]}'. It may have been deleted.")
    return _opened(folder, _changed(folder), _lent_notes(folder))


def _changed(folder: Path) -> tuple[int, ...]:
    with suppress(OSError):  # It is being deleted.
        return tuple(path.stat().st_mtime_ns for path in sorted(folder.glob("[!.]*")))
    return ()


@lru_cache(maxsize=8)
def _opened(folder: Path, changed: tuple[int, ...], lent_notes: bytes) -> Result:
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
