"""A run as one zip file."""

import io
import zipfile

from bioaxes.notes import NOTES_FILE
from bioaxes.result import Result
from bioaxes.store import runs


def files_of(kind: type[Result]) -> set[str]:
    return {runs.RECORD, NOTES_FILE, *kind.FILES, *kind.OPTIONAL_FILES}


def pack_run(result: Result) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(result.bundle.files.keys() & files_of(type(result))):
            archive.writestr(zipfile.ZipInfo(name), result.bundle.read(name))
    return buffer.getvalue()
