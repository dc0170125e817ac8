"""Gene lists in an address: short ones as they are, long ones by their checksum."""

import io
import re
from pathlib import Path

from bioaxes.data.files import explained
from bioaxes.data.gene_lists import Genes
from bioaxes.errors import SettingError
from bioaxes.record import InputRecord
from bioaxes.store import known_files

LONGEST_IN_AN_ADDRESS = 1500
PASTED = "Pasted genes.txt"


def reference(genes: str | Path | InputRecord) -> str:
    """Name a pasted text or a file in a few characters."""
    if isinstance(genes, Path):
        with explained(genes), genes.open("rb") as file:
            genes = known_files.store_upload(genes.name, file)
    elif isinstance(genes, str):
        # A pasted table needs its rows and columns, which the reader of files tells apart.
        if len(genes) <= LONGEST_IN_AN_ADDRESS and not re.search(r"\S[\t ,;]+\S.*\n", genes):
            return " ".join(genes.split())
        genes = known_files.store_upload(PASTED, io.BytesIO(genes.encode()))
    return f"upload:{genes.sha256}:{genes.file}"


def referred(text: str) -> Genes:
    """Return the genes that `reference` named. A text never names any other file."""
    upload = re.fullmatch(r"upload:([0-9a-f]{64}):(.+)", text)
    if upload is None:
        return text
    path = known_files.locate(InputRecord(sha256=upload[1], file=upload[2])).path
    if not path.is_file():
        raise SettingError("This list is no longer kept here. Paste or upload it again.")
    return path
