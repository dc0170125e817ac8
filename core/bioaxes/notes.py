"""What a user has written about a run."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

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

    def of(self, axis: int | None) -> Note:
        """Return what is written about an axis, or with None about the run."""
        return self.run if axis is None else self.axes.get(axis) or Note()
