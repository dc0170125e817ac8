"""Opening a user's file: plain, gzip or zip, in whatever encoding it was saved."""

import gzip
import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import IO, cast

import pyarrow as pa
import pyarrow.compute as pc

from bioaxes.errors import InputError

MAX_BYTES = 40 * 10**9
MAX_INFLATION = 100
"""Real tables inflate 4 to 30 times; an archive built to exhaust memory, about 1,000 times."""
ALWAYS_ALLOWED_BYTES = 50 * 10**6
MAX_LINE = 4 * 2**20
_ENCODINGS = ["utf-8", "cp1252", "latin-1"]
"""The last takes the five bytes that Windows-1252 lacks, so that nothing is ever guessed."""


def checksum(path: Path) -> str:
    """Return a file's SHA-256. A large file is hashed again only once it has been touched."""
    with explained(path):
        status = path.stat()
        digest = _digest if status.st_size > ALWAYS_ALLOWED_BYTES else _digest.__wrapped__
        return digest(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=64)
def _digest(path: Path, *version: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _check_inflation(path: Path, packed: int, unpacked: int) -> None:
    if unpacked > min(MAX_BYTES, max(ALWAYS_ALLOWED_BYTES, MAX_INFLATION * packed)):
        raise InputError(
            path.name,
            f"it unpacks past the limit ({MAX_INFLATION} times its size, and "
            f"{MAX_BYTES // 10**9} GB). If it is real data, unpack it first.",
        )


def refuse_large_archive(path: Path) -> None:
    """Check a zip, or an xlsx or npz, by the sizes that it states."""
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    _check_inflation(path, path.stat().st_size, unpacked)


class _LimitedGzip(gzip.GzipFile):
    """Gzip states no size that can be trusted, so it is checked while it is read."""

    def read(self, size: int | None = -1) -> bytes:
        return self._checked(super().read(size))

    def read1(self, size: int = -1) -> bytes:
        return self._checked(super().read1(size))

    def _checked(self, content: bytes) -> bytes:
        packed = cast(IO[bytes], self.fileobj)
        _check_inflation(Path(packed.name), packed.tell(), self.tell())
        return content


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open a file's content, looking inside gzip and zip."""
    with explained(path), ExitStack() as stack:
        file = stack.enter_context(path.open("rb"))
        signature = file.peek(4)[:4]
        if signature.startswith(b"\x1f\x8b"):
            yield cast(IO[bytes], stack.enter_context(_LimitedGzip(fileobj=file)))
        elif signature == b"PK\x03\x04":
            archive = stack.enter_context(zipfile.ZipFile(file))
            yield stack.enter_context(archive.open(_only_member(archive, path)))
        else:
            yield file


@contextmanager
def _open_text(path: Path) -> Iterator[IO[str]]:
    """Open as a byte-order mark says, or else as UTF-8 if that is valid, or as Windows-1252."""
    from bs4 import UnicodeDammit  # It takes a tenth of a second to import.

    with open_bytes(path) as file:
        # Whole characters: to the end of a line, which in UTF-16 has a second byte.
        start = file.read(MAX_LINE) + file.readline(MAX_LINE)
        start += b"\0" * (len(start) % 2)
        encoding = UnicodeDammit(start, user_encodings=_ENCODINGS).original_encoding
        file.seek(0)
        with io.TextIOWrapper(file, encoding or "utf-8", errors="replace") as text:
            yield text


def text_start(path: Path) -> str:
    with _open_text(path) as text:
        return text.read(5000).removeprefix("\ufeff")


def text_blocks(path: Path) -> Iterator[str]:
    """Yield a file's text in blocks of whole lines, with every line ending as a newline."""
    with _open_text(path) as text:
        while block := text.read(MAX_LINE):
            rest_of_line = text.readline(MAX_LINE)
            if "\0" in block or len(rest_of_line) == MAX_LINE:
                raise InputError(path.name, "this is not a text file. Save it as TSV or CSV.")
            yield (block + rest_of_line).removeprefix("\ufeff")


def split_lines(block: str) -> pa.Array:
    return pc.split_pattern(pa.array([block.removesuffix("\n")]), "\n").flatten()


def _only_member(archive: zipfile.ZipFile, path: Path) -> zipfile.ZipInfo:
    members = [
        member
        for member in archive.infolist()
        if not member.is_dir() and not member.filename.rpartition("/")[2].startswith(".")
    ]
    if len(members) != 1:
        names = ", ".join(member.filename for member in members[:3])
        raise InputError(
            path.name, f"the archive holds {len(members)} files ({names}). Unpack the one you want."
        )
    if members[0].flag_bits & 1:
        raise InputError(path.name, "the archive has a password. Unpack it first.")
    refuse_large_archive(path)
    return members[0]


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure to read a file into an error with a remedy."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(str(path), "no such file. Check the path.") from None
    except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, NotImplementedError):
        raise InputError(
            path.name, "the archive is damaged or cut short. Download or pack it again."
        ) from None
    except OSError as error:
        raise InputError(
            str(path), f"it cannot be read ({error.strerror}). Give a file that you may read."
        ) from None
