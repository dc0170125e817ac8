"""Fetching one file whole, or not at all. A transfer that breaks goes on where it stopped."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import requests

from bioaxes import __version__
from bioaxes.errors import DownloadError, InputError
from bioaxes.progress import Progress

T = TypeVar("T")

PAUSES = 1, 4
"""Seconds before the second and the third attempt."""
CHUNK = 2**18
TIMEOUT = 15, 60
"""Seconds to connect, and of silence."""


def fetch(url: str, target: Path, accept: Callable[[Path], T], progress: Progress) -> T:
    """Download to `target` until `accept` takes the file, and return what that gives."""
    transfer, pauses, furthest = _Transfer(url, target), list(PAUSES), 0
    while True:
        try:
            transfer.run(progress)
            return accept(target)
        except requests.HTTPError as error:
            status = error.response.status_code
            problem = f"the server answered {status}"
            if status == 416:  # It has no such range.
                transfer.forget()
            elif status < 500 and status not in (408, 429):
                break
        except requests.exceptions.ChunkedEncodingError:
            problem = "the connection was cut"
        except requests.RequestException:
            problem = "the server could not be reached"
        except InputError as error:
            problem = f"it sent something else ({str(error).partition('. ')[0]})"
            transfer.forget()
        if transfer.kept > furthest:  # An attempt that got further does not count.
            pauses, furthest = list(PAUSES), transfer.kept
        if not pauses:
            break
        time.sleep(pauses.pop(0))
    raise DownloadError(f"Could not download {target.name}: {problem}.")


@dataclass
class _Transfer:
    url: str
    target: Path
    version: str | None = None
    """The ETag or date of the file that was begun. Without one, no part of it is kept."""

    @property
    def kept(self) -> int:
        return self.target.stat().st_size if self.version and self.target.exists() else 0

    def forget(self) -> None:
        self.version = None

    def run(self, progress: Progress) -> None:
        """Ask for the rest. If the file has changed since, the server sends all of it."""
        # A range counts the bytes as they are sent, so they must not be packed on the way.
        headers = {"User-Agent": f"bioaxes/{__version__}", "Accept-Encoding": "identity"}
        if start := self.kept:
            headers |= {"Range": f"bytes={start}-", "If-Range": str(self.version)}
        stage = f"Downloading {self.target.name}"
        with requests.get(self.url, stream=True, timeout=TIMEOUT, headers=headers) as response:
            response.raise_for_status()
            if response.status_code != 206:
                start, self.version = 0, _version(response)
            elif not response.headers.get("Content-Range", "").startswith(f"bytes {start}-"):
                raise InputError(self.target.name, "another part of the file")
            size = start + int(response.headers.get("Content-Length", 0))
            with self.target.open("ab" if start else "wb") as file:
                for chunk in response.iter_content(CHUNK):
                    file.write(chunk)
                    progress(stage, (start + response.raw.tell()) / size if size > start else 0)
        progress(stage, 1)


def _version(response: requests.Response) -> str | None:
    """If-Range takes a strong ETag or a date (RFC 9110, 13.1.5)."""
    tag = response.headers.get("ETag", "W/")
    if response.headers.get("Content-Encoding", "identity") != "identity":
        return None
    return response.headers.get("Last-Modified") if tag.startswith("W/") else tag
