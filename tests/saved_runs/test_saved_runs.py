"""Runs that a released version saved must open, whole, in every later one."""

import zipfile
from pathlib import Path

import pytest

import bioaxes
from bioaxes.lenses import LENSES
from bioaxes.record import FORMAT_VERSION
from bioaxes_dashboard.pages import PAGES
from bioaxes_dashboard.state import Place

ARCHIVES = [
    f"format-{version}/{lens}.zip" for version in range(1, FORMAT_VERSION + 1) for lens in LENSES
]


@pytest.mark.parametrize("name", ARCHIVES)
def test_a_saved_run_opens_in_place_and_by_import(name, home):
    archive = Path(__file__).parent / name
    with zipfile.ZipFile(archive) as packed:
        packed.extractall(home / "runs/old")
    for result in bioaxes.load("old"), bioaxes.import_run(archive):
        assert (result.LENS, result.name) == (archive.stem, "Zoë's run")
        assert result.notes.run.text == "A note on the run"
        assert all(len(table) for table in result.tables().values())
    if result.LENS == "axes":
        assert result.axis(3)[["label", "note"]].tolist() == ["My label", "A note on an axis"]
        assert result.evaluation.groupings
        assert result.axes["stability"].gt(0.9).all()
    path = "" if result.LENS == "axes" else result.LENS
    assert PAGES[path].layout(Place(page=path, **{"result" if path else "run": "old"}))
