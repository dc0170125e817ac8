"""Labels, notes, uploads and recomputing."""

import io
import shutil

import pytest

import bioaxes
from bioaxes.axes import drafts, tasks
from bioaxes.axes.drafts import Start
from bioaxes.axes.running import Request
from bioaxes.errors import InputError, SettingError, StorageError
from bioaxes.paths import PRECOMPUTED
from bioaxes.store import known_files, runs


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
    assert not drafts.preview(start.request({}, start.settings | {"seed": 1})).reuses_embedding
    assert drafts.preview(start.request({}, start.settings | {"draws": 5})).error.field == "draws"

    network.write_text("changed")
    start = Start.named(f"run:{run}")
    assert drafts.preview(start.request({}, start.settings)).report.genes == 160
    with pytest.raises(SettingError, match=r"mine\.tsv is not on this computer, or has changed"):
        drafts.preview(start.request({}, start.settings | {"min_genes": 5}))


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
