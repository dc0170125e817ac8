import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from bioaxes.bundle import Bundle
from bioaxes.directions.depth import find_depth, normalised
from bioaxes.directions.findings import angles, leaders
from bioaxes.directions.result import Directions
from bioaxes.directions.running import find_directions
from bioaxes.directions.saved_inputs import DEPTH_FILE
from bioaxes.directions.units import make_linear
from bioaxes.export.saving import draw
from bioaxes.figures.style import Style
from directions.simulated import deep_to_the_east


@pytest.fixture
def deep(files, write):
    counts, cells, programme = deep_to_the_east(600, 200)
    files["expression"] = write("deep.csv", counts.to_csv())
    files["embedding"] = write("deep_cells.csv", cells.to_csv())
    files["gene_sets"] = write("deep.gmt", [["programme", "", *programme]])
    return files | {"draws": 100, "keep_all_genes": True}


def test_depth_does_not_turn_a_programme_and_has_its_own_arrow(deep):
    run, as_published = (find_directions(**deep, normalise=how) for how in ("auto", "none"))
    assert angles(run.terms) == pytest.approx(90, abs=4)
    assert angles(as_published.terms) < 55
    for own in run, as_published:
        direction, r = own.whole.depth
        assert direction[0] > 0.98
        assert r > 0.9
    assert any(
        "Sequencing depth" in n["text"] for n in draw(run, "map", Style()).layout["annotations"]
    )


def test_a_run_saved_without_depth_keeps_its_regions_raw_but_not_its_contrasts(deep):
    run, raw = (find_directions(**deep, normalise=how) for how in ("auto", "none"))
    files = {name: file for name, file in raw.bundle.files.items() if name != DEPTH_FILE}
    old, east = Directions(Bundle(files), raw.record), "0,-9;9,-9;9,9;0,9"
    old.check()
    assert old.whole.depth is None
    pd.testing.assert_frame_equal(old.region(east).terms, raw.region(east).terms)
    raised = [np.count_nonzero(own.apart(region=east).raised) for own in (old, run, raw)]
    assert raised[0] == raised[1] <= 2 < 150 < raised[2]


def test_scmarker_still_sees_the_counts(deep):
    deep["keep_all_genes"] = False
    run, raw = (find_directions(**deep, min_genes=2, normalise=how) for how in ("auto", "none"))
    assert run.summary["steps"]["markers"] == raw.summary["steps"]["markers"] < 190


def prepared(values, how="auto", **labels):
    matrix = sparse.csr_array(np.asarray(values, np.float32).T)
    depth = find_depth(matrix, make_linear(matrix, "auto", "x"), pd.DataFrame(labels), how)
    return normalised(matrix, depth.factors).toarray().T


def test_the_users_normalisation_is_kept_and_counts_get_one(made_up):
    counts, rng = made_up.counts.to_numpy(), np.random.default_rng(0)
    by_totals = 1e4 * counts / counts.sum(axis=1, keepdims=True)
    own = counts / rng.uniform(0.3, 3, (150, 1))  # Size factors, as scran's are.
    assert np.allclose(prepared(np.log1p(own)), own, rtol=1e-4)
    assert np.allclose(prepared(np.log1p(own), "totals"), by_totals)
    assert np.allclose(prepared(np.log1p(own), "none"), counts)
    for values in counts, np.log2(1 + counts):
        assert np.allclose(prepared(values), by_totals)
    panel = 30 * counts * rng.lognormal(size=counts.shape)
    assert np.allclose(prepared(panel), panel)
    estimated = 9 * counts + 0.37 * (rng.random(counts.shape) < 0.3)
    corrected = rng.lognormal(2, 1, (20, 5000)) * np.arange(1, 21)[:, None]
    for values in estimated, corrected:
        assert np.allclose(prepared(values).sum(axis=1), 1e4)


def test_a_matrix_of_some_genes_is_divided_by_the_stated_totals(made_up):
    counts = made_up.counts.to_numpy()
    totals = counts.sum(axis=1) + np.arange(150) * 5
    assert np.allclose(prepared(counts, nCount_RNA=totals), 1e4 * counts / totals[:, None])
    assert np.allclose(prepared(counts, n_counts=totals / 50), prepared(counts))


def test_the_shipped_cells_depth_is_recovered_and_no_longer_a_finding(pbmc):
    assert np.corrcoef(pbmc.depth["totals"], pbmc.labels["n_counts"])[0, 1] > 0.9999
    cosines = pbmc.whole.significant()[["x", "y"]] @ pbmc.whole.depth[0]
    assert (cosines > np.cos(np.radians(20))).sum() <= 1


def test_sets_fold_if_they_share_genes_and_direction():
    members = sparse.csr_array(np.array([[1, 1, 1, 1, 0, 0]] * 4 + [[0, 0, 0, 0, 1, 1]], bool))
    turns = np.radians([0, 90, 10, 100, 0])
    directions = np.column_stack([np.cos(turns), np.sin(turns)])
    assert leaders(members, directions).tolist() == [0, 1, 0, 1, 4]


def test_the_many_names_of_mhc_class_ii_are_one_finding(pbmc):
    distinct, terms = pbmc.whole.distinct(), pbmc.tables()["terms"]
    (row,) = distinct.index[pbmc.whole.gene_lists[distinct.index].str.startswith("HLA-DRA")]
    assert distinct["alike"][row] == (terms["folded_into"] == distinct["term"][row]).sum() > 10
    assert len(distinct) + distinct["alike"].sum() == pbmc.summary["q"]
