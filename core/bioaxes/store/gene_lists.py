"""Gene lists in an address: short ones as they are, long ones by their checksum."""

import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from bioaxes.data.experiments.reading import PASTED, Source, as_values, is_table, stem
from bioaxes.data.files import explained
from bioaxes.data.gene_lists import Genes
from bioaxes.errors import SettingError
from bioaxes.record import InputRecord
from bioaxes.store import known_files

LONGEST_IN_AN_ADDRESS = 1500
BETWEEN_INPUTS = "\n"
"""Joins the references to an experiment's files. No reference holds it."""


def reference(genes: str | Path | InputRecord) -> str:
    """Name a pasted text or a file in a few characters."""
    if isinstance(genes, Path):
        with explained(genes), genes.open("rb") as file:
            genes = known_files.store_upload(genes.name, file)
    elif isinstance(genes, str):
        if len(genes) <= LONGEST_IN_AN_ADDRESS and not is_table(genes):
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


def referred_together(text: str) -> Source:
    """Return what `reference` named, or the files that `together` joined."""
    parts = text.split(BETWEEN_INPUTS)
    are_files = len(parts) > 1 and all(map(_is_a_reference, parts))
    return [referred(part) for part in parts] if are_files else referred(text)


def _is_a_reference(text: str) -> bool:
    return text.startswith("upload:")


def together(*references: str) -> str:
    """Join references, each as one more file of an experiment."""
    parts = [part for own in references for part in own.split(BETWEEN_INPUTS) if part]
    files = (part if _is_a_reference(part) else _stored(PASTED, part.encode()) for part in parts)
    return BETWEEN_INPUTS.join(dict.fromkeys(files))


def question_of(**asked: Any) -> dict[str, str]:
    """Turn the arguments of `enrich` into the parameters of an address, and keep their data."""
    asked["choose"] = ";".join(f"{entry}={gene}" for entry, gene in asked["choose"].items())
    asked["sets"] = asked["sets"] and Path(asked["sets"])
    asked["cutoff"] = None if asked["cutoff"] is None else float(asked["cutoff"])
    for role in "genes", "background", "sets":
        asked[role] = None if asked[role] is None else _reference_to(asked[role])
    return {name: str(value) for name, value in asked.items() if value not in (None, "")}


def _reference_to(source: Source, name: str = "") -> str:
    """A `name` becomes the file's, and so that of its condition."""
    if (values := as_values(source)) is not None:
        table = values.rename(str(values.name or "value")).rename_axis("gene")
        return _stored(f"{name or 'ranking'}.rnk", table.to_csv(sep="\t").encode())
    if isinstance(source, pd.DataFrame):
        has_names = bool(source.index.name) or not isinstance(source.index, pd.RangeIndex)
        return _stored(f"{name or 'table'}.tsv", source.to_csv(sep="\t", index=has_names).encode())
    if isinstance(source, Mapping):
        return together(*(_reference_to(own, str(key)) for key, own in source.items()))
    if isinstance(source, Path) and name:
        with explained(source):
            return _stored(name + source.name.removeprefix(stem(source)), source.read_bytes())
    if not isinstance(source, Path | str):
        source = list(source)
        if isinstance(source[0], Path):
            return together(*map(reference, source))
        source = "\n".join(map(str, source))
    return _stored(f"{name}.txt", str(source).encode()) if name else reference(source)


def _stored(name: str, content: bytes) -> str:
    return reference(known_files.store_upload(name, io.BytesIO(content)))
