"""Input files by their checksum, so that neither a browser nor a run has to name a path."""

import hashlib
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from bioaxes import paths
from bioaxes.atomic import staging, write_file
from bioaxes.data.files import checksum
from bioaxes.data.inputs import InputFile, starter_file
from bioaxes.errors import InputError, StorageError
from bioaxes.record import InputRecord
from bioaxes.store import MAX_UPLOAD, analyses, runs

UNUSED_UPLOADS_LAST = 7 * 24 * 3600
SUCCESSORS = {
    "f0a2673480951f3cd4076c65074587ca9810d0a2acc70139934c8713c84538b6": "gene2go.gz",
    "99c85d2c44cab8b2d3590b67ec7be15359f691f00dec4d76906209970681570a": "gene_info.gz",
}
"""The checksums of files that earlier releases shipped, and the shipped file that replaced each."""


def store_upload(name: str, stream: IO[bytes]) -> InputRecord:
    """Keep a file from the browser under its checksum."""
    name, digest, size = _safe_name(name), hashlib.sha256(), 0
    with staging(_uploads()) as scratch:
        with (scratch / "upload").open("wb") as file:
            while chunk := stream.read(2**20):
                size += len(chunk)
                if size > MAX_UPLOAD:
                    raise _too_large(name)
                digest.update(chunk)
                file.write(chunk)
        _forget_unused()
        folder = _uploads() / digest.hexdigest()
        folder.mkdir(exist_ok=True)
        (scratch / "upload").replace(folder / name)
    return InputRecord(file=name, sha256=digest.hexdigest())


def _too_large(name: str) -> InputError:
    return InputError(
        name,
        f"it is over the upload limit of {MAX_UPLOAD // 2**20} MB. Compress it with gzip, or give "
        "it to the command: bioaxes run.",
    )


def remember(file: InputFile) -> None:
    """Note where a run's input lies, for Recompute. The run itself holds no path."""
    place = str(file.path.resolve()).encode(errors="surrogateescape")
    with suppress(StorageError):  # At worst, the user is asked for the file again.
        write_file(_location(file.sha256), place)


def locate(record: InputRecord) -> InputFile:
    """Find a file again. If it is gone or has changed, the result's path does not exist.

    A file that went with an earlier release is the exception: its successor stands in.
    """
    name = _safe_name(record.file)
    upload = _uploads() / record.sha256 / name
    candidates = [
        paths.STARTER / name,
        paths.home() / "downloads/files" / record.sha256[:16] / name,
    ]
    with suppress(OSError):
        candidates.append(Path(_location(record.sha256).read_text("utf-8", "surrogateescape")))
    intact = (path for path in candidates if path.is_file() and checksum(path) == record.sha256)
    path = upload if upload.is_file() else next(intact, upload)
    if not path.is_file() and record.sha256 in SUCCESSORS:
        return starter_file(SUCCESSORS[record.sha256])
    return InputFile(path, record.sha256, record.release, record.file)


def _safe_name(name: str) -> str:
    """Keep a name recognisable, with the ending that tells its format, but never a path."""
    safe = re.sub(r"[^\w.+() -]", "_", re.split(r"[/\\]", name)[-1]).strip(". ")
    safe = safe.encode()[-150:].decode(errors="ignore") or "upload"
    return f"_{safe}" if re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", safe) else safe


def _uploads() -> Path:
    return paths.home() / "uploads"


def _location(sha256: str) -> Path:
    return paths.home() / "locations" / sha256


def _forget_unused() -> None:
    used = {own for record in runs.saved().values() for own in record.checksums}
    used |= analyses.checksums()
    for folder in _uploads().glob("[!.]*/"):
        if folder.name not in used and time.time() - folder.stat().st_mtime > UNUSED_UPLOADS_LAST:
            shutil.rmtree(folder, ignore_errors=True)
