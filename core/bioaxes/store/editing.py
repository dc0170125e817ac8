"""Changing saved runs: names, labels, notes and deletion."""

import zlib
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from bioaxes.atomic import staging, write_file
from bioaxes.bundle import Bundle
from bioaxes.errors import BioaxesError, SettingError, StorageError
from bioaxes.notes import LONGEST_NAME, LONGEST_NOTE, NOTES_FILE, Note, Notes
from bioaxes.result import Result
from bioaxes.store import damage, runs, writes


def annotate(
    run: str, *, axis: int | None = None, name: str | None = None, note: str | None = None
) -> None:
    """Set the name and note of a run, or with `axis` the label and note of one of its axes.

    None leaves a text as it is; an empty name brings back the computed one. An axis's label and
    note also go to the other runs that have this very axis. A shipped run is first copied to the
    user's folder, so that no later release can change the axes under its labels.
    """
    try:
        given = Note(name=name or "", text=note or "")
    except ValidationError:
        raise SettingError(
            f"That is too long. Keep a name to {LONGEST_NAME} characters and a note to "
            f"{LONGEST_NOTE:,}."
        ) from None
    stated = {part for part, text in (("name", name), ("text", note)) if text is not None}
    changes = given.model_dump(include=stated)
    with writes.locked():
        result = runs.load(run)
        if axis is not None:
            result.require_axis(axis := int(axis))
        before = result.notes.of(axis)
        _change(own_folder(result), axis, changes)
        for folder in runs.sharing_axes(result.record) if axis is not None else ():
            # Version 0.1 let such runs differ. What is written only there must not be lost.
            theirs = runs.notes_in(folder).of(axis)
            shared = (p for p in changes if getattr(theirs, p) in ("", getattr(before, p)))
            _change(folder, axis, {part: changes[part] for part in shared})


def inherit_notes(folder: Path) -> None:
    """Give a run that was just computed the labels and notes that its axes have in other runs."""
    result = runs.load(folder)
    found: dict[int, Note] = {}
    for at, record in reversed(runs.saved().items()):
        # An imported run, or one from another release, can have the same axes under another key.
        theirs = runs.notes_in(at).axes
        if theirs and record.embedding_key != result.record.embedding_key:
            with suppress(BioaxesError, IndexError):  # That run is damaged.
                same = result.same_axes(runs.load(at), list(theirs))
                found |= {own: theirs[axis] for axis, own in same.items()}
    with writes.locked():
        notes, found = runs.notes_in(folder), found | runs.shared_notes(result.record).axes
        if found.keys() - notes.axes.keys():
            _write(folder, notes.model_copy(update={"axes": found | notes.axes}))


def repair_notes(folder: Path) -> None:
    if damage.has_damaged_notes(Bundle.of_folder(folder)):
        with writes.locked():
            _write(folder, runs.notes_in(folder))


def _change(folder: Path, axis: int | None, changes: dict[str, str]) -> None:
    notes = runs.notes_in(folder)
    if axis is None:
        notes.run = notes.run.model_copy(update=changes)
    else:
        notes.axes[axis] = notes.of(axis).model_copy(update=changes)
    _write(folder, notes)


def _write(folder: Path, notes: Notes) -> None:
    if damage.has_damaged_notes(files := Bundle.of_folder(folder)):
        content = files.read(NOTES_FILE)  # A person may make out more of it.
        write_file(folder / f"damaged-notes-{zlib.crc32(content):08x}.txt", content)
    write_file(folder / NOTES_FILE, notes.encoded())


def own_folder(result: Result) -> Path:
    """Return a run's folder among the user's, copying the run there if it is not."""
    run, opened = result.record.id, Path(str(result.bundle.files[runs.RECORD])).parent
    folder = runs.find(run)
    if folder is None or opened not in (folder, runs.shipped_runs() / run):
        raise StorageError("This run is not among your saved ones. Import it first.")
    if folder.parent == runs.own_runs():
        return folder
    return writes.save(result.bundle, result.record, runs.copy_folder(run))


def delete(run: str) -> None:
    """Delete a run with its labels and notes. Of a shipped run, only the user's edits go."""
    folder = runs.find(run)
    if folder is None or folder.parent != runs.own_runs():
        raise StorageError(f"You have no run '{run}' of your own. See them with: bioaxes list")
    with writes.locked(), staging(folder.parent) as scratch:
        folder.rename(scratch / "deleted")
