"""Putting a run's folder in place, safely beside other processes."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from bioaxes import paths
from bioaxes.atomic import staging, write_synced, writing
from bioaxes.bundle import Bundle
from bioaxes.record import RunRecord
from bioaxes.store.runs import RECORD


@contextmanager
def locked() -> Iterator[None]:
    """Keep other threads and processes from changing the user's runs meanwhile."""
    with writing(paths.home()):
        paths.home().mkdir(parents=True, exist_ok=True)
        with FileLock(paths.home() / "runs.lock"):
            yield


def save(bundle: Bundle, record: RunRecord, target: Path) -> Path:
    """Make a run appear in one step. Of two identical runs saved at once, the first stays."""
    with _staged(bundle, record, target.parent) as folder:
        try:
            folder.rename(target)
        except OSError:
            if not (target / RECORD).is_file():
                raise
    return target


def replace(bundle: Bundle, record: RunRecord, target: Path, dropped: Collection[str]) -> None:
    """Save a run over itself. Notes, an evaluation and the like still hold, unless `dropped`."""
    with _staged(bundle, record, target.parent) as folder, locked():
        for added in target.glob("[!.]*"):
            if added.is_file() and added.name not in dropped and not (folder / added.name).exists():
                write_synced(folder / added.name, added.read_bytes())
        with suppress(FileNotFoundError):  # It was deleted meanwhile.
            target.rename(folder.with_name("old"))
        folder.rename(target)


@contextmanager
def _staged(bundle: Bundle, record: RunRecord, parent: Path) -> Iterator[Path]:
    with staging(parent) as scratch:
        folder = scratch / "new"
        folder.mkdir()
        for name in bundle.files.keys() - {RECORD}:
            write_synced(folder / name, bundle.read(name))
        write_synced(folder / RECORD, record.model_dump_json(indent=1).encode())
        yield folder
