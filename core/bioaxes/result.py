"""What the saved runs of all lenses have in common."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any, ClassVar

import pandas as pd

from bioaxes.bundle import Bundle
from bioaxes.lenses import LensName
from bioaxes.notes import NOTES_FILE, Notes
from bioaxes.record import RunRecord


class Result(ABC):
    """One run of one lens. Its tables load when first used."""

    LENS: ClassVar[LensName]
    FILES: ClassVar[frozenset[str]]
    """The files that every run of the lens has, besides its record."""
    OPTIONAL_FILES: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, bundle: Bundle, record: RunRecord) -> None:
        self.bundle = bundle
        self.record = record
        """The run's ID, name, settings and input checksums."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}: {self.headline}>"

    @property
    def name(self) -> str:
        return self.notes.run.name or self.record.name

    @cached_property
    def notes(self) -> Notes:
        """The user's name, labels and notes."""
        written = NOTES_FILE in self.bundle.files
        return Notes.model_validate_json(self.bundle.read(NOTES_FILE)) if written else Notes()

    @cached_property
    def summary(self) -> dict[str, Any]:
        """The headline figures."""
        summary: dict[str, Any] = self.bundle.json("summary.json")
        return summary

    @property
    @abstractmethod
    def headline(self) -> str:
        """The run in a few words, for lists."""

    @abstractmethod
    def tables(self) -> dict[str, pd.DataFrame]:
        """Return the tables that `--out` writes, by name."""

    @abstractmethod
    def check(self) -> None:
        """Raise an error unless the parts fit together. An imported run must pass."""
