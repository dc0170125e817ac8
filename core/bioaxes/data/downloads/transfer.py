"""Fetching one file whole, or not at all."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import requests

from bioaxes import __version__
from bioaxes.errors import DownloadError, InputError
from bioaxes.progress import Progress

T = TypeVar("T")

PAUSES = 1, 4
"""Seconds before the second and the third attempt."""
TIMEOUT = 15, 60
"""Seconds to connect, and of silence."""


def fetch(url: str, target: Path, accept: Callable[[Path], T], progress: Progress) -> T:
    """Download to `target` until `accept` takes the file, and return what that gives."""
    for pause in (*PAUSES, None):
        try:
            _stream(url, target, progress)
            return accept(target)
        except requests.HTTPError as error:
            status = error.response.status_code
            problem = f"the server answered {status}"
            if status < 500 and status not in (408, 429):
                break
        except requests.exceptions.ChunkedEncodingError:
            problem = "the connection was cut"
        except requests.RequestException:
            problem = "the server could not be reached"
        except InputError as error:
            problem = f"it sent something else ({str(error).partition('. ')[0]})"
        if pause is not None:
            time.sleep(pause)
    raise DownloadError(f"Could not download {target.name}: {problem}.")


def _stream(url: str, target: Path, progress: Progress) -> None:
    headers = {"User-Agent": f"bioaxes/{__version__}"}
    with requests.get(url, stream=True, timeout=TIMEOUT, headers=headers) as response:
        response.raise_for_status()
        size = int(response.headers.get("Content-Length", 0))
        with target.open("wb") as file:
            for chunk in response.iter_content(2**20):
                file.write(chunk)
                progress(f"Downloading {target.name}", response.raw.tell() / size if size else 0)
    progress(f"Downloading {target.name}", 1)
