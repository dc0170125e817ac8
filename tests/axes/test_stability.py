import numpy as np
import pytest

import bioaxes
from bioaxes.axes.refits import thinned, trace
from bioaxes.bundle import Bundle, encode
from bioaxes.errors import BioaxesError
from bioaxes.progress import silent


def test_thinning_removes_its_share_and_keeps_the_weights(human):
    network = human.dataset.adjacency * 0.5
    fewer = thinned(network, 0.1, 0)
    assert fewer.nnz == pytest.approx(0.9 * network.nnz, abs=2)
    assert (fewer > network).nnz == (fewer != fewer.T).nnz == 0
    assert set(fewer.data) == {0.5}


def test_a_local_run_has_the_stability_that_the_whole_measurement_finds(toy):
    atlas = bioaxes.run(**toy)
    measured = bioaxes.measure_stability(atlas.record.id)
    np.testing.assert_allclose(measured.axes["stability"], atlas.axes["stability"], atol=1e-4)
    assert measured.refits()["edges_removed_pct"].tolist() == [10] * 5 + [20, 35, 50]


def test_axes_are_found_in_any_order_and_a_lost_one_is_noticed(toy):
    atlas = bioaxes.run(**toy, method="onmtf")
    basis, gene_axis = atlas.basis[:, ::-1].copy(), 7 - atlas.genes["axis"].to_numpy(int)
    basis[:, 7], gene_axis[gene_axis == 7] = 0, -1
    fitted = Bundle(encode({"basis.parquet": basis, "genes.npz": {"axis": gene_axis}}))
    found = trace(atlas, fitted, atlas.settings, silent)
    assert found["cosines"][0] < 0.3
    assert (found["cosines"][1:] == 1).all()
    assert (found["gene_stays"] == (atlas.genes["axis"] != 0)).all()
    assert (found["term_stays"] == (atlas.terms["axis"].fillna(0) != 0)).all()


def test_clear_modules_are_stable_and_the_result_travels_with_the_run(toy, tmp_path):
    toy = toy | {"method": "onmtf"}
    run, shares = bioaxes.run(**toy).record.id, []
    assert bioaxes.load(run).axes["stability"].isna().all()
    atlas = bioaxes.measure_stability(run, refits=2, progress=lambda _, done: shares.append(done))
    assert shares == sorted(shares)
    assert atlas.stability.refits == 2
    assert atlas.axes["stability"].between(0.9, 0.9999).all()
    assert atlas.genes["stays"].mean() > 0.95
    assert (atlas.terms["stays"].isna() == atlas.terms["axis"].isna()).all()
    for kept in (
        bioaxes.import_run(bioaxes.save(atlas, "run", tmp_path)),
        bioaxes.run(**toy, fresh=True),
    ):
        assert kept.axes["stability"].equals(atlas.axes["stability"])


def test_an_outside_embedding_cannot_be_refitted(toy, write):
    atlas = bioaxes.run(**toy)
    rows = [[gene, *row] for gene, row in zip(atlas.genes["gene"], atlas.embedding, strict=True)]
    outside = bioaxes.run(**toy, embedding=write("own.tsv", rows))
    with pytest.raises(BioaxesError, match="not made by bioaxes"):
        bioaxes.measure_stability(outside.record.id)


def test_the_papers_atlas_is_as_stable_as_the_reference(paper):
    fits = paper.stability.fits(paper.terms["axis"].notna().to_numpy())
    means = fits.groupby("edges_removed_pct").mean()
    assert paper.stability.refits == 5
    assert means["stable_axes_pct"][10] == pytest.approx(60, abs=10)
    assert means["own_terms_staying_pct"].is_monotonic_decreasing
