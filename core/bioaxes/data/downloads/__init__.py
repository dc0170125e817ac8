"""Downloading a species' files.

A finished file is kept under its checksum and never changes. A species' manifest, written last,
names the files that belong together, so a failed download leaves the earlier ones in use.
"""

import json
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel

from bioaxes.atomic import staging, write_file
from bioaxes.data.downloads.addresses import NAMES, addresses
from bioaxes.data.downloads.checks import checked, extract_network
from bioaxes.data.downloads.transfer import fetch
from bioaxes.data.files import checksum
from bioaxes.data.inputs import downloads_folder, manifest_path
from bioaxes.data.settings import DownloadSettings, Sources
from bioaxes.errors import DownloadError
from bioaxes.progress import Progress, silent

OPTIONAL = {
    "reactome": "Reactome's pathways are not available",
    "descriptions": "Genes are described by their names instead",
    "panel": "The shipped panel of taxa is used instead",
}
"""The files whose failure does not block a species, and what comes of it."""


class Downloaded(BaseModel):
    file: str
    """Relative to the downloads folder."""
    url: str
    sha256: str
    release: str


def download(
    species: str, *, progress: Progress = silent, **options: object
) -> dict[str, Downloaded]:
    """Fetch what is missing of a species' files, and return them by role.

    The options are the flags of `bioaxes download`.
    """
    species = Sources.checked({"species": species}).species or ""
    settings = DownloadSettings.checked(options)
    wanted = addresses(species, settings.biogrid)
    wanted = {role: url for role, url in wanted.items() if role not in settings.skip.split(",")}
    files: dict[str, Downloaded] = {}
    problems = []
    with staging(downloads_folder()) as scratch:
        for role, url in wanted.items():
            try:
                files[role] = _obtain(role, url, scratch, settings.update, progress)
            except DownloadError as error:
                if role in OPTIONAL:
                    earlier = _earlier(url)
                    files |= {role: earlier} if earlier else {}
                    outcome = "The earlier one stays in use" if earlier else OPTIONAL[role]
                    problems.append(f"{error} {outcome}; download again to try once more.")
                    continue
                missing = [
                    url
                    for role, url in wanted.items()
                    if role not in files and (settings.update or not _earlier(url))
                ]
                _by_hand().mkdir(exist_ok=True)
                raise DownloadError(
                    f"{error} Try again, or fetch {' and '.join(missing)} yourself, put them in "
                    f"{_by_hand()} and repeat this download.",
                    field="species",
                ) from None
        progress("Unpacking the network", 0)
        archive = files["network"]
        network = extract_network(
            downloads_folder() / archive.file, NAMES[species].biogrid, scratch
        )
        files["network"] = _keep(network, archive.url, archive.release)
        progress("Unpacking the network", 1)
    manifest = {role: file.model_dump() for role, file in files.items()}
    write_file(manifest_path(species), json.dumps(manifest, indent=1).encode())
    write_file(_problems_path(species), "\n".join(problems).encode())
    return files


def left_out(species: str) -> list[str]:
    """Return a sentence for each optional file that a species' last download could not get."""
    path = _problems_path(species)
    return path.read_text("utf-8").splitlines() if path.exists() else []


def _problems_path(species: str) -> Path:
    return manifest_path(species).with_suffix(".problems.txt")


def _obtain(role: str, url: str, scratch: Path, update: bool, progress: Progress) -> Downloaded:
    name = url.rpartition("/")[2]

    def accept(path: Path) -> Downloaded:
        progress(f"Checking {name}", 0)
        kept, release = checked(role, path, scratch)
        file = _keep(kept, url, release or f"fetched {datetime.now(UTC):%Y-%m-%d}")
        write_file(_receipt(url), file.model_dump_json(indent=1).encode())
        path.unlink(missing_ok=True)
        progress(f"Checking {name}", 1)
        return file

    if (_by_hand() / name).is_file():
        return accept(_by_hand() / name)
    return (not update and _earlier(url)) or fetch(url, scratch / name, accept, progress)


def _keep(path: Path, url: str, release: str) -> Downloaded:
    sha256 = checksum(path)
    file = Downloaded(
        file=f"files/{sha256[:16]}/{path.name}", url=url, sha256=sha256, release=release
    )
    (downloads_folder() / file.file).parent.mkdir(parents=True, exist_ok=True)
    path.replace(downloads_folder() / file.file)
    return file


def _earlier(url: str) -> Downloaded | None:
    """Return what was fetched from an address before, if it is still whole."""
    if not _receipt(url).exists():
        return None
    file = Downloaded.model_validate_json(_receipt(url).read_bytes())
    path = downloads_folder() / file.file
    return file if path.exists() and checksum(path) == file.sha256 else None


def _receipt(url: str) -> Path:
    return downloads_folder() / "receipts" / f"{url.rpartition('/')[2]}.json"


def _by_hand() -> Path:
    return downloads_folder() / "by-hand"
