"""Changing saved runs: names, labels, notes and deletion."""

import threading
from pathlib import Path

from pydantic import ValidationError

from bioaxes.atomic import staging, write_file
from bioaxes.errors import SettingError, StorageError
from bioaxes.notes import LONGEST_NAME, LONGEST_NOTE, NOTES_FILE, Note
from bioaxes.result import Result
from bioaxes.store import runs

_editing = threading.Lock()


def annotate(
    run: str, *, axis: int | None = None, name: str | None = None, note: str | None = None
) -> None:
    """Set the name and note of a run, or with `axis` the label and note of one of its axes.

    None leaves a text as it is; an empty name brings back the computed one. A shipped run is first
    copied to the user's folder, so that no later release can change the axes under its labels.
    """
    with _editing:
        result = runs.load(run)
        notes = result.notes
        if axis is not None:
            result.require_axis(axis)
        old = notes.of(axis)
        try:
            new = Note(
                name=old.name if name is None else name, text=old.text if note is None else note
            )
        except ValidationError:
            raise SettingError(
                f"That is too long. Keep a name to {LONGEST_NAME} characters and a note to "
                f"{LONGEST_NOTE:,}."
            ) from None
        if axis is None:
            notes.run = new
        else:
            notes.axes[int(axis)] = new
        write_file(own_folder(result) / NOTES_FILE, notes.model_dump_json(indent=1).encode())


def own_folder(result: Result) -> Path:
    """Return a run's folder among the user's, copying the run there if it is not."""
    run, opened = result.record.id, Path(str(result.bundle.files[runs.RECORD])).parent
    folder = runs.find(run)
    if folder is None or opened not in (folder, runs.shipped_runs() / run):
        raise StorageError("This run is not among your saved ones. Import it first.")
    if folder.parent == runs.own_runs():
        return folder
    return runs.save(result.bundle, result.record, runs.copy_folder(run))


def delete(run: str) -> None:
    """Delete a run with its labels and notes. Of a shipped run, only the user's edits go."""
    folder = runs.find(run)
    if folder is None or folder.parent != runs.own_runs():
        raise StorageError(f"You have no run '{run}' of your own. See them with: bioaxes list")
    with _editing, staging(folder.parent) as scratch:
        folder.rename(scratch / "deleted")
