"""Labels, notes, uploads and recomputing."""

import gzip
import io
import json
import shutil

import pandas as pd
import pytest

import bioaxes
from bioaxes import paths
from bioaxes.axes import drafts, running, tasks
from bioaxes.axes.drafts import Start
from bioaxes.axes.running import Request
from bioaxes.errors import InputError, SettingError, StorageError
from bioaxes.paths import PRECOMPUTED
from bioaxes.record import InputRecord
from bioaxes.store import known_files, runs
from support import ROOT


def test_a_shipped_run_is_edited_as_a_copy_and_can_be_reset():
    shipped = sorted(PRECOMPUTED.rglob("*"))
    computed = bioaxes.load("mouse").axis(3)["label"]
    bioaxes.annotate("mouse", name="Mine")
    bioaxes.annotate("mouse", axis=3, name=" My\tlabel ", note="first\nsecond")
    atlas = bioaxes.load("mouse")
    assert (atlas.name, *atlas.axis(3)[["label", "note"]]) == ("Mine", "My label", "first\nsecond")
    assert [atlas.record.id for atlas in runs.listed()].count("mouse") == 1
    assert sorted(PRECOMPUTED.rglob("*")) == shipped

    bioaxes.annotate("mouse", axis=3, name="")
    assert bioaxes.load("mouse").axis(3)[["label", "note"]].tolist() == [computed, "first\nsecond"]
    with pytest.raises(SettingError, match="too long"):
        bioaxes.annotate("mouse", name="x" * 201)
    bioaxes.delete("mouse")
    assert bioaxes.load("mouse").name.startswith("Mouse")
    for run in "mouse", "..", "":
        with pytest.raises(StorageError, match="no run"):
            bioaxes.delete(run)


@pytest.mark.parametrize("is_from_first_release", [True, False])
def test_a_copy_does_not_hide_a_newer_shipped_run(
    toy, home, tmp_path, monkeypatch, is_from_first_release
):
    def ship(dimensions, day):
        folder = tmp_path / f"release-{day}/runs/toy"
        folder.parent.mkdir(parents=True)
        made = bioaxes.run(**toy | {"dimensions": dimensions, "method": "nmtf", "seed": day})
        runs.find(made.record.id).rename(folder)
        record = json.loads((folder / "run.json").read_bytes())
        record |= {"id": "toy", "created": f"2026-01-0{day}T00:00:00Z"}
        (folder / "run.json").write_text(json.dumps(record))
        monkeypatch.setattr(paths, "PRECOMPUTED", folder.parents[1])

    def listed():
        return {run.record.id: (len(run.axes), run.axis(3)["note"]) for run in runs.listed()}

    ship(6, day=1)
    bioaxes.annotate("toy", axis=3, note="old")
    if is_from_first_release:
        runs.find("toy").rename(home / "runs/toy")
    assert listed() == {"toy": (6, "old")}

    ship(8, day=2)
    before = {path: path.stat().st_mtime_ns for path in home.rglob("*")}
    assert listed() == {"toy-20260101000000": (6, "old"), "toy": (8, "")}
    assert {path: path.stat().st_mtime_ns for path in home.rglob("*")} == before, "it only reads"

    bioaxes.annotate("toy", axis=3, note="new")
    bioaxes.annotate("toy-20260101000000", axis=3, note="older")
    assert listed() == {"toy-20260101000000": (6, "older"), "toy": (8, "new")}
    bioaxes.delete("toy")
    assert listed() == {"toy-20260101000000": (6, "older"), "toy": (8, "")}
    bioaxes.delete("toy-20260101000000")
    assert listed() == {"toy": (8, "")}


def test_a_shipped_file_stands_in_for_the_one_that_it_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "STARTER", tmp_path)
    for sha256, name in known_files.SUCCESSORS.items():
        (tmp_path / name).write_bytes(gzip.compress(b"newer"))
        found = known_files.locate(InputRecord(file=name, sha256=sha256))
        assert (found.path, found.sha256 == sha256) == (tmp_path / name, False)
        assert not known_files.locate(InputRecord(file=name, sha256="0" * 64)).path.exists()


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("../../edges.tsv", "edges.tsv"),
        ("C:\\a\\b.sif", "b.sif"),
        ("<b>é.gmt", "_b_é.gmt"),
        ("..", "upload"),
        ("CON.txt", "_CON.txt"),
    ],
)
def test_an_uploads_name_is_never_a_path(home, name, kept):
    record = known_files.store_upload(name, io.BytesIO(b"A B\n"))
    assert known_files.locate(record).path == home / "uploads" / record.sha256 / kept
    assert known_files.locate(record).path.read_bytes() == b"A B\n"


def test_an_upload_over_the_limit_leaves_nothing(home, monkeypatch):
    monkeypatch.setattr(known_files, "MAX_UPLOAD", 3)
    with pytest.raises(InputError, match="over the upload limit"):
        known_files.store_upload("big", io.BytesIO(b"A B\n"))
    assert not list((home / "uploads").iterdir())


def test_recompute_finds_a_runs_files_and_notices_a_changed_one(toy, tmp_path):
    network = shutil.copy(toy["network"], tmp_path / "mine.tsv")
    run = bioaxes.run(**toy | {"network": network}).record.id
    start = Start.named(f"run:{run}")
    assert start.inputs["network"].path == network
    assert drafts.preview(start.request({}, start.settings | {"threshold": 0.1})).reuses_embedding
    assert not drafts.preview(
        start.request({}, start.settings | {"dimensions": 5})
    ).reuses_embedding
    assert drafts.preview(start.request({}, start.settings | {"draws": 5})).error.field == "draws"

    network.write_text("changed")
    start = Start.named(f"run:{run}")
    assert drafts.preview(start.request({}, start.settings)).report.genes == 160
    network = start.request({}, start.settings | {"min_genes": 5}).inputs["network"]
    assert network.name == "mine.as-held-by-the-run.tsv"


def test_an_imported_run_is_recomputed_from_what_it_holds(toy, tmp_path, monkeypatch):
    own = {role: shutil.copy(toy[role], tmp_path) for role in ("network", "annotations")}
    theirs = bioaxes.run(**toy | own)
    bioaxes.annotate(theirs.record.id, axis=3, name="Theirs")
    archive = bioaxes.save(bioaxes.load(theirs.record.id), "run", tmp_path)
    expected = bioaxes.run(**toy | own, threshold=0.01).terms
    other_terms = bioaxes.run(**toy | own, min_genes=12).terms
    monkeypatch.setenv("BIOAXES_HOME", str(tmp_path / "colleague"))
    start = Start.named(f"run:{bioaxes.import_run(archive).record.id}")

    request = start.request({}, start.settings | {"threshold": 0.01})
    assert drafts.preview(request).report.genes == 160
    again = bioaxes.load(running.compute(request))
    pd.testing.assert_frame_equal(again.terms, expected)
    assert again.axis(3)["label"] == "Theirs"
    assert bioaxes.run(**toy | own, threshold=0.01).record.id != again.record.id

    # Reading the annotations anew needs their file, but not the network's.
    monkeypatch.setenv("BIOAXES_HOME", str(tmp_path / "another"))
    start = Start.named(f"run:{bioaxes.import_run(archive).record.id}")
    options = start.settings | {"min_genes": 12}
    with pytest.raises(SettingError, match="is not on this computer") as refusal:
        drafts.preview(start.request({}, options))
    assert refusal.value.field == "annotations"
    uploads = {
        role: known_files.store_upload(toy[role].name, io.BytesIO(toy[role].read_bytes()))
        for role, file in start.inputs.items()
        if role != "network" and not file.path.exists()
    }
    again = bioaxes.load(running.compute(start.request(uploads, options)))
    pd.testing.assert_frame_equal(again.terms, other_terms)


def test_a_run_of_format_1_is_recomputed_with_its_labels():
    archive = ROOT / "tests/saved_runs/format-1/axes.zip"
    start = Start.named(f"run:{bioaxes.import_run(archive).record.id}")
    again = bioaxes.load(running.compute(start.request({}, start.settings)))
    assert again.axis(3)[["label", "note"]].tolist() == ["My label", "A note on an axis"]


def test_recompute_keeps_the_taxon_that_its_form_shows_and_drops_a_removed_file(toy, write):
    genes = bioaxes.run(**toy).genes["gene"]
    words = write("words.tsv", [(gene, f"The protein made by gene {gene}") for gene in genes])
    start = Start.named(f"run:{bioaxes.run(**toy, descriptions=words, taxon=7955).record.id}")
    uploads = {
        role: known_files.store_upload(role, io.BytesIO(toy[role].read_bytes()))
        for role in ("network", "annotations")
    }
    request = start.request(uploads, start.settings)
    assert (request.reading.taxon, request.inputs["descriptions"].path) == (7955, words)
    assert "descriptions" in start.optional
    assert "descriptions" not in start.request({}, start.settings, {"descriptions"}).inputs


def test_a_rerun_keeps_the_name_and_a_cancelled_check_starts_again(toy):
    assert [bioaxes.run(**toy, name=name).name for name in ("Final", "Oops")] == ["Final", "Final"]
    request = Request.of(toy | {"min_genes": 3})
    first = tasks.check_inputs(request)
    first.cancel()
    second = tasks.check_inputs(request, replacing=first.id)
    second.cancel()
    assert second.id != first.id


def test_uploading_both_files_leaves_the_starting_species_behind(toy):
    uploads = {
        role: known_files.store_upload(role, io.BytesIO(toy[role].read_bytes()))
        for role in ("network", "annotations")
    }
    start = Start.named("species:human")
    assert start.request(uploads, start.settings).reading.taxon is None
    assert start.request({"network": uploads["network"]}, start.settings).reading.taxon == 9606


def test_a_shipped_run_that_shares_files_exports_whole(tmp_path):
    shipped = bioaxes.load("human-reactome")
    imported = bioaxes.import_run(bioaxes.save(shipped, "run", tmp_path))
    assert (imported.basis == bioaxes.load("human").basis).all()
    assert imported.evaluation == shipped.evaluation is not None
