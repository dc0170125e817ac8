"""Labels under many hands and across runs, and runs or a cache that are damaged."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import bioaxes
from bioaxes import paths
from bioaxes.cli.main import commands
from bioaxes.errors import StorageError
from bioaxes.notes import Note, Notes
from bioaxes.store import cache, runs


def written(run, axis=3):
    return bioaxes.load(run).axis(axis)[["label", "note"]].tolist()


def test_two_processes_keep_all_their_labels(toy):
    run = bioaxes.run(**toy).record.id
    script = """
import sys, bioaxes
run, part = sys.argv[1:]
bioaxes.load(run).axes
print(flush=True)
input()
for axis in [0, 1, 2, 3, 4, 5] * 3:
    bioaxes.annotate(run, axis=axis, **{part: getattr(bioaxes.load(run).notes.of(axis),
        "text" if part == "note" else part) + "x"})
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    both = [
        subprocess.Popen([sys.executable, "-c", script, run, p], **pipes) for p in ("name", "note")
    ]
    for process in both:
        process.stdout.readline()
    for process in both:
        process.stdin.write(b"\n")
        process.stdin.flush()
    for process in both:
        process.communicate()
    assert [written(run, axis) for axis in range(6)] == [["xxx", "xxx"]] * 6


def test_labels_belong_to_the_axis(toy):
    first = bioaxes.run(**toy).record.id
    bioaxes.annotate(first, axis=3, name="Mine", note="Ask Ana")
    bioaxes.annotate(first, name="First")
    second = bioaxes.run(**toy, threshold=0.01)
    assert (written(second.record.id), second.notes.run.name) == (["Mine", "Ask Ana"], "")
    assert not bioaxes.run(**toy | {"method": "nmtf", "dimensions": 5}).notes.axes

    bioaxes.annotate(second.record.id, axis=3, note="")
    assert written(first) == ["Mine", ""]
    (runs.find(first) / "notes.json").write_bytes(Notes(axes={3: Note(name="Own")}).encoded())
    bioaxes.annotate(second.record.id, axis=3, name="Other")
    assert written(first) == ["Own", ""]


def test_a_shipped_run_shows_its_siblings_labels_and_its_rerun_is_no_twin(
    toy, tmp_path, monkeypatch
):
    (shipped := tmp_path / "release/runs").mkdir(parents=True)
    for name, threshold in ("toy", 0.05), ("strict", 0.01):
        runs.find(bioaxes.run(**toy, threshold=threshold).record.id).rename(shipped / name)
    monkeypatch.setattr(paths, "PRECOMPUTED", shipped.parent)
    assert not runs.opened("strict").notes.axes
    bioaxes.annotate("toy", axis=3, name="Mine")
    assert runs.opened("strict").axis(3)["label"] == "Mine"
    assert bioaxes.run(**toy).record.id == "toy"
    assert [run.record.id for run in runs.listed()] == ["toy", "strict"]


def test_any_damaged_file_is_listed_and_repaired_with_the_notes_kept(toy):
    whole = bioaxes.run(**toy)
    run, axes = whole.record.id, whole.axes["label"].drop(3).tolist()
    bioaxes.annotate(run, axis=3, name="Mine", note="Ask Ana")
    for name in "run.json", "summary.json", "axes.parquet", "input_matrices.npz", "notes.json":
        file = runs.find(run) / name
        file.write_bytes(file.read_bytes()[:-9])
        listing = CliRunner().invoke(commands, ["list"], catch_exceptions=False).output
        assert name in listing
        assert (run in [found.record.id for found in runs.listed()]) == (name == "notes.json")
        assert bioaxes.run(**toy).axes["label"].drop(3).tolist() == axes
        assert (runs.faults(), written(run)) == ({}, ["Mine", "Ask Ana"])
    assert len(list(runs.find(run).glob("damaged-notes-*"))) == 1


def test_a_changed_byte_is_never_reused(toy, home):
    run = bioaxes.run(**toy).record.id
    file = runs.find(run) / "input_matrices.npz"
    good = bytearray(content := file.read_bytes())
    good[100] ^= 255
    file.write_bytes(good)
    with pytest.raises(StorageError, match=r"input_matrices\.npz is missing or damaged"):
        bioaxes.load(run).dataset.adjacency  # noqa: B018
    (home / "cache/cache.db").write_bytes(b"not a database" * 100)
    bioaxes.run(**toy)
    assert file.read_bytes() == content
    assert cache.fetch(next(iter(bioaxes.load(run).record.stages))), "the cache is rebuilt"


def test_a_run_of_a_newer_format_is_listed_and_can_be_deleted(home):
    (folder := home / "runs/later").mkdir(parents=True)
    (folder / "run.json").write_text(json.dumps({"format_version": 99}))
    assert "newer bioaxes" in runs.faults()["later"].problem
    bioaxes.delete("later")
    assert not runs.faults()


def test_runs_of_one_name_are_told_apart(toy):
    for threshold in 0.05, 0.01:
        bioaxes.run(**toy, threshold=threshold, name="Screen")
    names = list(runs.names("axes").values())
    assert len(set(names)) == len(names)
    assert names[0].startswith("Screen (")
