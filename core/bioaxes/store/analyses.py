"""Saved analyses of experiments: a name for a question to a run. Their uploads are kept."""

import hashlib
import json
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlencode

from pydantic import BaseModel

from bioaxes import paths
from bioaxes.atomic import write_file, writing
from bioaxes.errors import SettingError

QUESTION = "genes", "background", "sets", "column", "cutoff", "choose"
LONGEST_NAME = 200


class Analysis(BaseModel):
    name: str
    run: str
    question: dict[str, str]
    """The parameters of its address."""
    created: datetime

    @property
    def address(self) -> str:
        return f"/gene-list?{urlencode({'run': self.run} | self.question)}"


def save(run: str, name: str, question: dict[str, str]) -> Analysis:
    """Save a question, or rename it if it is saved already."""
    if not 0 < len(name := " ".join(name.split())) <= LONGEST_NAME:
        raise SettingError(f"Give a name of 1 to {LONGEST_NAME} characters.", field="name")
    analysis = Analysis(name=name, run=run, question=question, created=datetime.now(UTC))
    write_file(_path(run, question), analysis.model_dump_json(indent=1).encode())
    return analysis


def find(run: str, question: dict[str, str]) -> Analysis | None:
    return _read(_path(run, question))


def forget(run: str, question: dict[str, str]) -> None:
    with writing(_folder()):
        _path(run, question).unlink(missing_ok=True)


def saved() -> list[Analysis]:
    """Return the analyses, the newest first."""
    found = filter(None, map(_read, _folder().glob("*.json")))
    return sorted(found, key=lambda analysis: analysis.created, reverse=True)


def checksums() -> set[str]:
    """Return the uploads that the analyses need. Even a damaged one keeps its own."""
    texts = (path.read_text("utf-8", "replace") for path in _folder().glob("*.json"))
    return {own for text in texts for own in re.findall(r"upload:([0-9a-f]{64})", text)}


def _folder() -> Path:
    return paths.home() / "analyses"


def _path(run: str, question: dict[str, str]) -> Path:
    digest = hashlib.sha256(json.dumps([run, question], sort_keys=True).encode()).hexdigest()
    return _folder() / f"{digest[:16]}.json"


def _read(path: Path) -> Analysis | None:
    with suppress(OSError, ValueError):
        return Analysis.model_validate_json(path.read_bytes())
    return None
