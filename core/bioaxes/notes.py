"""What a user has written about a run."""

from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field
from pydantic_core import from_json

from bioaxes.wording import printable

NOTES_FILE = "notes.json"
LONGEST_NAME, LONGEST_NOTE = 200, 10_000


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))


Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_one_line)]
Text = Annotated[str, Field(max_length=LONGEST_NOTE), AfterValidator(str.strip)]


class Note(BaseModel):
    name: Name = ""
    """A run's name or an axis's label. If empty, the computed one shows."""
    text: Text = ""


class Notes(BaseModel):
    run: Note = Note()
    axes: dict[int, Note] = {}

    @classmethod
    def read(cls, content: bytes) -> "Notes":
        """Read a file of notes, or as much as is left of one that was cut short."""
        with suppress(ValueError):
            text = content.rstrip(b"\0").decode("utf-8-sig", "ignore")
            return cls.model_validate(from_json(text, allow_partial="trailing-strings"))
        return cls()

    def encoded(self) -> bytes:
        return self.model_dump_json(indent=1).encode()

    def of(self, axis: int | None) -> Note:
        """Return what is written about an axis, or with None about the run."""
        return self.run if axis is None else self.axes.get(axis) or Note()
