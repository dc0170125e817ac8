"""Writes that either finish or leave nothing behind."""

import os
import shutil
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bioaxes.errors import StorageError

PARTIAL = ".partial-"
ABANDONED_AFTER = 24 * 3600


@contextmanager
def writing(target: Path) -> Iterator[None]:
    """Explain a full disk or a read-only folder."""
    try:
        yield
    except OSError as error:
        raise StorageError(
            f"Cannot write to {target}: {error.strerror}. Free some space or choose another folder."
        ) from None


def check_writable(folder: Path) -> None:
    """Fail before long work rather than after it, without making the folder."""
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    with writing(folder):
        tempfile.TemporaryFile(dir=existing).close()


def write_synced(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def write_file(path: Path, content: bytes) -> None:
    """Replace a file in one step."""
    with staging(path.parent) as folder:
        write_synced(folder / "file", content)
        (folder / "file").replace(path)


@contextmanager
def staging(parent: Path) -> Iterator[Path]:
    """Yield a hidden folder from which finished files can be moved into `parent`."""
    with writing(parent):
        parent.mkdir(parents=True, exist_ok=True)
        _remove_leftovers(parent)
        folder = parent / f"{PARTIAL}{uuid.uuid4().hex}"
        folder.mkdir()
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _remove_leftovers(parent: Path) -> None:
    """Remove what killed processes left."""
    for folder in parent.glob(f"{PARTIAL}*"):
        try:
            if time.time() - folder.stat().st_mtime > ABANDONED_AFTER:
                shutil.rmtree(folder, ignore_errors=True)
        except FileNotFoundError:
            continue  # Another process has just finished with it.
