import gc
import json
import pickle
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

import bioaxes
from bioaxes.errors import SettingError, StorageError
from bioaxes.export.tables import as_tsv
from bioaxes.store import cache, runs


def computed_stages(**options):
    stages = []
    bioaxes.run(progress=lambda stage, done: stages.append(stage), **options)
    return {stage for stage in stages if not stage.endswith("(reused)")}


@pytest.mark.parametrize("method", ["local", "onmtf"])
def test_each_module_of_a_toy_network_gets_its_axis_and_meaning(toy, method):
    atlas = bioaxes.run(**toy, method=method)
    assert (atlas.axes["support"] == "supported").all()
    axis = atlas.genes.query("symbol == 'toy25'")["axis"].item()
    row = atlas.axis(axis)
    assert set(atlas.genes_of(axis)["symbol"]) == {f"toy{gene}" for gene in range(20, 40)}
    assert set(atlas.members_of(axis)["symbol"]) <= set(atlas.genes_of(axis)["symbol"])
    assert row["members"] >= 15
    assert row["label"] == "Telomere maintenance"
    assert row["keywords"] == "maintenance, telomere"
    assert row[["conservation_class", "taxa"]].tolist() == ["eukaryotes", "7227 7955"]
    assert (atlas.embedding.argmax(axis=1) == atlas.genes["axis"]).all()


def test_the_same_seed_gives_the_same_result_and_another_seed_another(toy):
    first = bioaxes.run(**toy, seed=3)
    axes, terms, basis = first.axes, first.terms, first.basis
    again = bioaxes.run(**toy, seed=3, fresh=True)
    pd.testing.assert_frame_equal(again.axes, axes)
    pd.testing.assert_frame_equal(again.terms, terms)
    np.testing.assert_array_equal(again.basis, basis)
    assert not bioaxes.run(**toy, seed=4).terms["p"].equals(terms["p"])


def test_only_the_changed_stages_run_again(toy, home):
    last = {"Names, keywords and conservation"}
    assert "Embedding" in computed_stages(**toy)
    assert computed_stages(**toy) == set()
    assert computed_stages(**toy, threshold=0.01) == last
    assert computed_stages(**toy, min_genes=7) == last | {
        "Reading the inputs",
        "Association test",
    }
    shutil.rmtree(home / "cache")
    assert computed_stages(**toy, threshold=0.02) == last


def test_a_changed_file_is_read_again(toy, write):
    network = write("edges.tsv", toy["network"].read_text())
    before = bioaxes.inspect(**toy | {"network": network}).edges
    write("edges.tsv", toy["network"].read_text() + "9000000\tnew\n")
    assert bioaxes.inspect(**toy | {"network": network}).edges == before + 1


# diskcache leaves its connection to the collector when it cannot open a database.
@pytest.mark.filterwarnings("ignore:unclosed database:ResourceWarning")
def test_a_damaged_cache_costs_only_time(toy, home):
    expected = bioaxes.run(**toy).summary
    shutil.rmtree(home / "runs")
    (home / "cache" / "cache.db").write_bytes(b"not a database" * 100)
    assert bioaxes.run(**toy).summary == expected
    gc.collect()


def test_the_cache_never_unpickles(home):
    cache.keep("key", {"file": b"content"})
    assert cache.fetch("key") == {"file": b"content"}
    with closing(sqlite3.connect(home / "cache" / "cache.db")) as database, database:
        (archive,) = database.execute("SELECT value FROM Cache").fetchone()
        database.execute("UPDATE Cache SET mode = 4, value = ?", [pickle.dumps(archive)])
    assert cache.fetch("key") is None


def test_a_run_opens_from_a_copy_of_its_folder_unless_its_format_is_newer(toy, tmp_path):
    atlas = bioaxes.run(**toy)
    copy = shutil.copytree(runs.find(atlas.record.id), tmp_path / "copy")
    assert {file.suffix for file in copy.iterdir()} == {".json", ".parquet", ".npz"}
    pd.testing.assert_frame_equal(bioaxes.load(copy).terms, atlas.terms)
    record = json.loads((copy / "run.json").read_text("utf-8"))
    assert str(tmp_path.parent) not in json.dumps(record)
    (copy / "run.json").write_text(json.dumps(record | {"format_version": 99}))
    with pytest.raises(StorageError, match="newer bioaxes"):
        bioaxes.load(copy)


def test_a_mistyped_option_is_refused(toy):
    with pytest.raises(SettingError, match="no setting 'dimension'"):
        bioaxes.run(**toy, dimension=3)


def test_a_run_that_cannot_fit_in_memory_is_refused_with_the_estimate(toy, monkeypatch):
    memory = type("Memory", (), {"available": 1e8})
    monkeypatch.setattr("psutil.virtual_memory", lambda: memory)
    with pytest.raises(SettingError, match=r"need about 0\.6 GB of memory, and 0\.1 GB is free"):
        bioaxes.run(**toy)


def test_text_never_becomes_a_formula():
    table = pd.DataFrame({"=name": ["=1+1", "@x", "plain"], "number": [-1.5, 2, 3]})
    assert as_tsv(table) == b"'=name\tnumber\n'=1+1\t-1.5\n'@x\t2\nplain\t3\n"
