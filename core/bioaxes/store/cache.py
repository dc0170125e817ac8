"""The stage cache. Losing it, or any entry of it, costs only time."""

import hashlib
import io
import json
import shutil
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import diskcache

from bioaxes import paths
from bioaxes.bundle import Files

SIZE_LIMIT = 2 * 2**30
_FAULTS = OSError, sqlite3.Error, zipfile.BadZipFile, diskcache.Timeout


def stage_key(stage: str, version: int, *parts: Any) -> str:
    """Name a stage's result by all that determines it."""
    text = json.dumps([version, parts], sort_keys=True)
    return f"{stage}-{hashlib.sha256(text.encode()).hexdigest()[:32]}"


class _BytesOnly(diskcache.Disk):  # type: ignore[misc]
    """diskcache would unpickle whatever someone put in its folder (CVE-2025-69872)."""

    def get(self, key: Any, raw: bool) -> Any:
        return key

    def fetch(self, mode: int, filename: str | None, value: Any, read: bool) -> Any:
        if mode not in (diskcache.core.MODE_RAW, diskcache.core.MODE_BINARY):
            raise OSError("not an entry of ours")
        return super().fetch(mode, filename, value, read)


@contextmanager
def _open() -> Iterator[diskcache.Cache]:
    folder = paths.home() / "cache"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with diskcache.Cache(
            folder, disk=_BytesOnly, size_limit=SIZE_LIMIT, eviction_policy="least-recently-used"
        ) as cache:
            yield cache
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            shutil.rmtree(folder, ignore_errors=True)  # The next use starts a new one.
        raise


def fetch(key: str) -> Files | None:
    with suppress(*_FAULTS), _open() as cache:
        # A zip's checksums catch a damaged entry; a missing one is no zip either.
        archive = zipfile.ZipFile(io.BytesIO(cache.get(key, b"")))
        return {name: archive.read(name) for name in archive.namelist()}
    return None


def keep(key: str, files: Files) -> None:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    with suppress(*_FAULTS), _open() as cache:
        cache.set(key, buffer.getvalue())
