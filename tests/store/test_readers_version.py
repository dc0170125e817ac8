"""A mended reader must reach every lens, rather than give back the run that it misread."""

import pytest

import bioaxes
import made_up
from bioaxes.lenses import LENSES
from bioaxes.similarity import running
from bioaxes.store import datasets, saving

RUNS = {
    "axes": lambda toy, folder: bioaxes.run(**toy),
    "directions": lambda toy, folder: bioaxes.find_directions(
        **made_up.study(folder), keep_all_genes=True, draws=100
    ),
    "facets": lambda toy, folder: bioaxes.find_facets(
        **{role: toy[role] for role in ("network", "annotations", "ontology")},
        facets=2,
        starts=1,
    ),
    "similarity": lambda toy, folder: bioaxes.run_similarity(
        goal="prepare", annotations=toy["annotations"], ontology=toy["ontology"]
    ),
}


@pytest.mark.parametrize("lens", LENSES)
def test_a_new_version_of_the_readers_gives_a_new_run(lens, toy, tmp_path, monkeypatch):
    first, again = (RUNS[lens](toy, tmp_path).record for _ in range(2))
    assert again.id == first.id
    for module in datasets, saving, running:
        monkeypatch.setattr(module, "READERS_VERSION", -1)
    mended = RUNS[lens](toy, tmp_path).record
    assert mended.id != first.id
    read = {key for key in first.stages if key.startswith(("inputs-", "definitions-"))}
    assert read.isdisjoint(mended.stages)
