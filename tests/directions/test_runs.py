import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy import sparse

import bioaxes
from bioaxes.cli.main import commands
from bioaxes.directions import stored
from bioaxes.directions.findings import angles
from bioaxes.directions.running import find_directions, precompute
from bioaxes.errors import BioaxesError
from bioaxes.export.saving import draw
from bioaxes.figures.style import Style
from directions import literal_pie
from support import flags


def test_the_command_writes_the_tables(files, tmp_path):
    words = ["directions", *flags(files), "--keep-all-genes", "--out", str(tmp_path / "out")]
    done = CliRunner().invoke(commands, words)
    assert "Of 3 tested sets, 2 have q < 0.05" in done.output
    genes, terms = (pd.read_csv(tmp_path / f"out/{n}.tsv", sep="\t") for n in ("genes", "terms"))
    assert genes.columns[:3].tolist() == ["gene", "x", "y"]
    assert len(genes) == 60
    assert terms.columns[:6].tolist() == ["term", "x", "y", "p_published", "p", "q"]
    terms = terms.set_index("term")
    assert min(terms.loc["east", "x"], terms.loc["north", "y"]) > 0.97
    assert terms.loc["mixed", "p"] > 0.1
    assert "Whole run (reused)" in CliRunner().invoke(commands, words).output


def test_a_region_is_what_a_run_on_its_samples_gives(files, made_up, write):
    run = find_directions(**files, draws=1000)
    half = write("half.csv", made_up.embedding.query("side == 'right'").to_csv())
    alone = find_directions(**files | {"embedding": half}, shared_samples=True, draws=1000)
    for text in "side=right", "0,-9;9,-9;9,9;0,9":
        region = run.region(text)
        pd.testing.assert_frame_equal(region.genes, alone.genes, check_names=False)
        pd.testing.assert_frame_equal(
            region.terms[alone.terms.columns], alone.terms, check_names=False
        )
    turn = (angles(region.terms) - angles(run.terms.loc[region.terms.index]) + 180) % 360 - 180
    assert np.allclose(region.terms["turn"], np.abs(turn))
    term = region.terms.index[0]
    values = made_up.counts.iloc[region.rows][region.members(term)["gene"]].to_numpy()
    values = values / made_up.counts.iloc[region.rows].sum(axis=1).to_numpy()[:, None]
    assert np.allclose(region.eigengenes([term])[0], literal_pie.eigengene(values), atol=1e-5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cell_type=Neuron", "no class 'Neuron'"),
        ("n_counts=3", "has no classes"),
        ("cell_type=CD34+", "Too few samples to interpret: 13"),
        ("90,90;91,91;90,91", "Too few samples to interpret: 0"),
        *((odd, "is not a region") for odd in ("1,2;3", "xz:0,0;1,1;0,1", "nan,0;1,1;0,1", "x")),
    ],
)
def test_an_impossible_region_is_explained(text, message, pbmc):
    with pytest.raises(BioaxesError, match=message):
        pbmc.region(text)


def test_spearman_in_three_dimensions(files, made_up, write):
    cells = made_up.embedding.assign(umap3=np.random.default_rng(0).normal(size=150))
    files["embedding"] = write("e.csv", cells.to_csv())
    run = find_directions(**files, correlation="spearman", draws=500)
    terms = run.terms.set_index("term")
    assert min(terms.loc["east", "x"], terms.loc["north", "y"]) > 0.95
    assert set(run.whole.significant()["term"]) == {"east", "north"}
    assert np.array_equal(
        run.region("xz:-9,0;9,0;9,9;-9,9").rows, np.flatnonzero(cells["umap3"] > 0)
    )


def test_without_an_embedding_one_is_computed(files, made_up):
    run = find_directions(**files | {"embedding": None}, draws=500)
    notes = draw(run, "map", Style(titled=False)).layout["annotations"]
    assert "UMAP computed by bioaxes" in [note["text"] for note in notes]
    for axis in "umap1", "umap2":
        assert literal_pie.direction(made_up.embedding[axis], run.points.to_numpy())[1] > 0.75


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"expression": None}, "Give --expression"),
        ({"gene_sets": None}, "--gene-sets or --species"),
        ({"gene_sets": None, "species": "fly"}, "bioaxes download fly"),
        ({"min_genes": 9, "max_genes": 5}, "at least --min-genes"),
        ({"min_genes": 19}, "none can be tested"),
        ({"dimensions": 3}, "There is no setting 'dimensions'"),
    ],
)
def test_settings_that_cannot_work(changes, message, files):
    with pytest.raises(BioaxesError, match=message):
        find_directions(**files | changes)


def test_any_genes_can_be_read_from_the_saved_expression(monkeypatch):
    monkeypatch.setattr(stored, "ENTRIES_IN_A_GROUP", 16)
    rng = np.random.default_rng(0)
    dense = (rng.random((30, 50)) * (rng.random((30, 50)) < rng.random((30, 1)) ** 3)).astype("f4")
    file = stored.encode_expression(sparse.csr_array(dense))
    saved = stored.StoredExpression(file, np.count_nonzero(dense, axis=1), 50)
    for share in 0.1, 0.5:
        genes = np.flatnonzero(rng.random(30) < share)
        assert np.array_equal(saved.of(genes).toarray(), dense[genes])
    assert np.array_equal(saved.load().toarray(), dense)


def test_the_shipped_run_is_current_and_makes_sense(pbmc, tmp_path):
    precompute(tmp_path)
    again = bioaxes.load(tmp_path / "pbmc")
    assert again.summary["steps"] == pbmc.summary["steps"]
    ours, shipped = (run.terms.set_index("term").sort_index() for run in (again, pbmc))
    assert np.allclose(ours[["x", "y"]], shipped[["x", "y"]], atol=1e-3)
    assert np.allclose(ours["p"], shipped["p"], atol=0.03)
    centres = (pbmc.points - pbmc.points.mean()).groupby(pbmc.labels["cell_type"]).mean()
    for table, name, cells in (
        (pbmc.genes.set_index("symbol"), "CD79A", "CD19+ B"),
        (
            pbmc.whole.significant().set_index("name"),
            "myeloid leukocyte activation",
            "CD14+ Monocyte",
        ),
    ):
        assert (centres @ table.loc[name, ["x", "y"]].astype(float)).idxmax() == cells


def test_a_run_travels_as_a_zip(pbmc, tmp_path):
    copy = bioaxes.import_run(bioaxes.save(pbmc, "run", tmp_path))
    pd.testing.assert_frame_equal(copy.terms, pbmc.terms)
    folder = tmp_path / "home/runs" / copy.record.id
    pbmc.samples[:100].to_parquet(folder / "input_samples.parquet")
    with pytest.raises(BioaxesError, match="damaged"):
        bioaxes.import_run(bioaxes.save(bioaxes.load(folder), "run", tmp_path / "cut.zip"))


def test_showing_a_run_starts_no_compiler():
    code = (
        "import sys, bioaxes.directions.running, bioaxes.directions.items;"
        "bioaxes.load('pbmc').tables(); assert not {'numba', 'anndata'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
