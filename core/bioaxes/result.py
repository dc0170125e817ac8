"""What the saved runs of all lenses have in common."""

from abc import ABC, abstractmethod
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar

import pandas as pd

from bioaxes.arrays import Arrays
from bioaxes.bundle import Bundle
from bioaxes.errors import SettingError
from bioaxes.lenses import LENSES, LensName
from bioaxes.notes import NOTES_FILE, Notes
from bioaxes.record import RunRecord

if TYPE_CHECKING:
    from bioaxes.data.genes import GeneIndex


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
        return Notes.read(self.bundle.read(NOTES_FILE)) if written else Notes()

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

    def matrices(self) -> Arrays:
        """Return the arrays that `--out` writes beside the tables, by name."""
        return {}

    def full_summary(self) -> dict[str, Any]:
        """Return what `--out` writes as summary.json."""
        return self.summary | {"run": self.record.id, "settings": self.record.settings}

    def gene_list_index(self) -> "GeneIndex":
        """Return the genes among which a user's list is looked up."""
        raise SettingError(f"A run of the {self.LENS} lens takes no gene list.")

    def same_axes(self, other: "Result", axes: list[int]) -> dict[int, int]:
        """Map those of another run's `axes` that this run has too to their numbers here."""
        return {}

    def require_axis(self, axis: int) -> None:
        """Raise an error unless the run has this axis, to put a label or a note on."""
        raise SettingError(f"A run of the {self.LENS} lens has no axes.", field="axis")


def result_class(lens: LensName) -> type[Result]:
    found: type[Result] = resolve_name(LENSES[lens].result)
    return found
