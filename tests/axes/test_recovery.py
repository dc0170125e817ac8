import gzip

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy import sparse

import bioaxes
from bioaxes.axes.evaluation import recovery
from bioaxes.axes.evaluation.complexes import best_matches, leiden, recovered
from bioaxes.axes.evaluation.tables import complex_tables
from bioaxes.axes.figures.evaluation import complex_recovery
from bioaxes.data.inputs import InputFile
from bioaxes.errors import BioaxesError, InputError
from bioaxes.figures.style import Style
from bioaxes_dashboard.main import main
from support import REFERENCE, needs_reference

SETS = {f"module {n}": [f"toy{20 * n + gene}" for gene in range(20)] for n in range(8)}
SETS["scattered"] = [f"toy{20 * n}" for n in range(8)]
SETS["twin of module 0"] = SETS["module 0"][:15]
SETS["tiny"] = ["toy1", "toy2", "unheard-of"]
GMT = [[name, "", *genes] for name, genes in SETS.items()]


def test_best_matches_equal_the_literal_ones():
    rng = np.random.default_rng(0)
    modules, complexes = rng.random((25, 30)) < 0.25, rng.random((60, 30)) < 0.2
    found = best_matches(sparse.csr_array(modules), sparse.csr_array(complexes))
    count = 0
    for genes, module, shared, f1 in zip(complexes, *found, strict=True):
        both = (modules & genes).sum(axis=1)
        every = np.where(both >= 3, 2 * both / (modules.sum(axis=1) + genes.sum()), 0)
        assert every.max() - 0.001 < f1 <= every.max()
        assert (module, shared) == (every.argmax(), both[every.argmax()] * (every.max() > 0))
        count += every.max() >= 0.5
    assert 0 < recovered(sparse.csr_array(modules), sparse.csr_array(complexes)) == count < 60


def test_the_users_complexes_are_scored_and_every_dropped_one_is_counted(toy, write, tmp_path):
    run, file = bioaxes.run(**toy).record.id, write("mine.gmt", GMT)
    arguments = ["evaluate", run, "--complexes", str(file), "--out", str(tmp_path / "out")]
    said = CliRunner().invoke(main, arguments).stdout
    assert "They recover 8 of 9 complexes in mine.gmt, and Leiden at its best 8." in said
    assert "The axes recover as many known complexes as Leiden" in said
    assert "1 set: much the same as a larger complex  [twin of module 0]" in said
    assert "1 set: fewer than 4 genes in the network  [tiny]" in said
    table = pd.read_csv(tmp_path / "out/complexes.tsv", sep="\t", index_col="name")
    assert table["recovered_by"].value_counts().to_dict() == {"both": 8, "neither": 1}
    assert table.loc["scattered", ["axis", "label"]].isna().all()
    atlas, row = bioaxes.load(run), table.loc["module 3"]
    members = set(atlas.members_of(int(row["axis"]))["symbol"])
    assert row["shared"] == len(members & set(SETS["module 3"]))
    assert row["f1_axes"] == pytest.approx(2 * row["shared"] / (len(members) + 20), abs=0.001)

    chart, known = (
        complex_recovery(atlas, Style()),
        recovery.read_complexes(atlas, InputFile.at(file)),
    )
    bars, *curves = chart.traces
    assert bars["x"] == [curve["y"][0] for curve in curves] == [8, 8, 8, 8, 0]
    assert "overlap and nest" in chart.caption
    clusterings = leiden(atlas.dataset.adjacency, weighted=False)
    counts = {at: recovered(clusters, known.genes) for at, clusters in clusterings.items()}
    chosen = atlas.evaluation.recovery.methods["plain"].resolution
    assert counts[chosen] == max(counts.values()) > min(counts.values())


def test_each_format_and_any_order_of_rows_give_the_same_complexes(toy, write):
    atlas, numbered = bioaxes.run(**toy), list(enumerate(SETS.items()))
    corum = [["ComplexID", "ComplexName", "subunits(Gene name)"]]
    corum += [[n, name, ";".join(genes)] for n, (name, genes) in numbered]
    portal = [["#Complex ac", "Recommended name", "Expanded participant list"]]
    portal += [[f"CPX-{n}", name, "(1)|".join(genes)] for n, (name, genes) in numbered]
    packed = gzip.compress(write("plain.gmt", GMT[::-1]).read_bytes())
    files = {"a.gmt": GMT, "b.gmt.gz": packed, "corum.txt": corum, "portal.tsv": portal}
    first, *others = (
        recovery.read_complexes(atlas, InputFile.at(write(*file))) for file in files.items()
    )
    assert len(first.names) == 9
    for known in others:
        assert known.names["name"].tolist() == first.names["name"].tolist()
        assert (known.genes != first.genes).nnz == 0


def test_a_bad_file_is_refused_at_once_and_the_evaluation_stays(toy, write, monkeypatch):
    run = bioaxes.run(**toy).record.id
    before = bioaxes.evaluate(run)
    with pytest.raises(BioaxesError, match="no GO cellular components"):
        complex_tables(bioaxes.load(run))
    monkeypatch.setattr(recovery, "MOST_OVERLAPS", 10)
    files = {
        "none of its sets has 4 genes": write("other.gmt", [["set", "", *"ABCDE"]]),
        "may overlap, the limit": write("large.gmt", GMT),
        "missing.gmt": "missing.gmt",
        "empty.gmt": write("empty.gmt", ""),
    }
    for message, file in files.items():
        with pytest.raises(InputError, match=message):
            bioaxes.evaluate(run, complexes=file, progress=lambda *_: pytest.fail("It began."))
    assert bioaxes.load(run).evaluation == before


def test_without_a_file_the_complexes_are_gos_components():
    mouse = bioaxes.load("mouse")
    known = recovery.go_components(mouse)
    assert set(known.names["source"]) == {"GO CC"}
    assert "AP-3 adaptor complex" in set(known.names["name"])
    assert 4 <= known.genes.sum(axis=1).min() <= known.genes.sum(axis=1).max() <= 200


@needs_reference
def test_corums_own_file_is_read(human):
    file = InputFile.at(REFERENCE / "modules/CORUM_allComplexes.txt.gz")
    known = recovery.read_complexes(human, file)
    assert len(known.names) == pytest.approx(527, abs=15)
    assert recovered(human.membership, known.genes) >= 220
