"""Whole runs on real networks, against the published solver's results on the same data."""

import numpy as np
import pytest

import bioaxes
from bioaxes.embedding.ppmi import ppmi
from bioaxes.progress import DESCRIBING
from support import needs_reference, species_inputs

PUBLISHED = {
    # genes, edges, terms, ΣX, axes, RSE, overlap, % terms, Lin, random Lin
    "human": (17_556, 475_248, 6277, 2.23201e7, 500, 0.3924, 0.18, 52.9, 0.515, 0.162),
    # The published solver ran on 5,620 mouse terms, before 1,327 more genes were annotated.
    "mouse": (9975, 55_090, 5666, 9.65755e6, 300, 0.1626, 0.23, 54.1, 0.463, 0.161),
    "yeast": (5738, 92_600, 2631, 2.54846e6, 200, 0.2736, 0.19, 70.9, 0.519, 0.197),
    "pombe": (2961, 9940, 1649, 1.07173e6, 200, 0.0553, 0.24, 78.3, 0.605, 0.213),
    "rat": (1252, 2104, 2017, 231_061, 100, 0.0337, 0.27, 33.6, 0.508, 0.173),
}
SPECIES = [
    "human",
    pytest.param("mouse", marks=pytest.mark.slow),
    pytest.param("yeast", marks=[needs_reference, pytest.mark.slow]),
    pytest.param("pombe", marks=[needs_reference, pytest.mark.slow]),
    pytest.param("rat", marks=needs_reference),
]


def assert_reference_quality(summary, species):
    genes, edges, terms, _, _, rse, overlap, terms_pct, lin, random_lin = PUBLISHED[species]
    assert (summary["genes"], summary["edges"], summary["terms"]) == (genes, edges, terms)
    assert summary["rse"] <= max(1.02 * rse, rse + 0.003)
    assert summary["overlap"] <= overlap + 0.07
    assert summary["terms_pct"] >= terms_pct - 3
    assert summary["lin"] >= lin - 0.03
    assert summary["lin_random"] == pytest.approx(random_lin, abs=0.001)


def assert_same_fit(fresh, shipped):
    """Notice a solver or a test that changed without a new version, which reuse would hide.

    OpenBLAS's Sandy Bridge and Haswell kernels move these errors by under 1e-7. One more round of
    the solver moves them by over 1e-4.
    """
    for error in "rse", "overlap":
        assert fresh.summary[error] == pytest.approx(shipped.summary[error], abs=2e-5)
    assert np.median(np.linalg.norm(fresh.basis - shipped.basis, axis=0)) < 1e-3
    assert np.isclose(fresh.terms["p"], shipped.terms["p"], rtol=0.01).mean() > 0.95


@pytest.mark.parametrize("species", SPECIES)
def test_a_fresh_run_has_reference_quality_and_matches_the_shipped_one(species):
    total, axes = PUBLISHED[species][3:5]
    atlas = bioaxes.run(**species_inputs(species), method="onmtf", dimensions=axes, fresh=True)
    assert_reference_quality(atlas.summary, species)
    if species == "human":
        assert_same_fit(atlas, bioaxes.load("human-paper"))
    else:
        ones = np.ones((len(atlas.genes), 1), np.float32)
        assert ppmi(atlas.dataset.adjacency).times(ones).sum(dtype=float) == pytest.approx(
            total, rel=1e-4
        )


@pytest.mark.parametrize("run", ["human-paper", "mouse"])
def test_the_shipped_atlas_is_up_to_date(run):
    shipped, stages = bioaxes.load(run), set()
    again = bioaxes.run(
        species=run.partition("-")[0],
        method=shipped.settings.method,
        progress=lambda stage, done: stages.add(stage),
    )
    assert {stage for stage in stages if not stage.endswith("(reused)")} == {DESCRIBING}
    assert again.axes["label"].tolist() == shipped.axes["label"].tolist()
    assert again.summary["supported_axes"] == shipped.summary["supported_axes"]
