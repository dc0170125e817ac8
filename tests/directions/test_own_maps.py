"""The user's map is used or asked about, also in files that scanpy and Seurat wrote."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from bioaxes.directions.depth import normalised
from bioaxes.errors import BioaxesError
from directions.anndata_files import write_h5ad

WRITTEN = Path(__file__).parent / "written"


@pytest.fixture
def counts():
    return pd.read_csv(WRITTEN / "counts.csv.gz", index_col=0)


@pytest.fixture
def read_written(read, write, counts):
    sets = write("all.gmt", [["all", "", *counts.index]])
    return lambda **names: read(
        **{"embedding": None, "gene_sets": sets} | {k: WRITTEN / v for k, v in names.items()}
    )


def assert_has(study, counts):
    """The counts are back, and are normalised by the totals of all genes, as both tools do."""
    own = counts.loc[study.sets.genes["gene"]]
    assert np.array_equal(study.expression.toarray(), own)
    values, shares = normalised(study.expression, study.depth.factors), own / counts.sum()
    assert np.allclose(values.toarray() / values.max(), shares / shares.max(axis=None), rtol=1e-4)


@pytest.mark.parametrize(("file", "key"), [("raw", "X_umap"), ("layer", "X_umap.harmony")])
def test_files_from_scanpy(file, key, read_written, counts):
    h5py = pytest.importorskip("h5py")
    study = read_written(expression=f"scanpy_{file}.h5ad")
    assert_has(study, counts)
    with h5py.File(WRITTEN / f"scanpy_{file}.h5ad") as written:
        assert np.array_equal(study.points, written["obsm"][key])
    assert set(study.labels["cell_type"].dropna()) == {"B", "T"}
    assert study.labels["cell_type"].isna().sum() > 20


@pytest.mark.parametrize("given", [{"labels": "seurat_meta.csv"}, {"embedding": "seurat_umap.csv"}])
def test_files_from_seurat(given, read_written, counts):
    study = read_written(expression="seurat_data.txt.gz", **given)
    assert_has(study, counts)
    assert np.allclose(study.points, pd.read_csv(WRITTEN / "seurat_umap.csv", index_col=0))
    assert ("seurat_clusters" in study.labels) == ("labels" in given)
    assert "umapharmony_1" not in study.labels


def test_a_map_among_the_labels(made_up, read, write):
    cells = made_up.embedding.rename(columns={"umap1": "UMAP_1", "umap2": "UMAP_2"})
    cells = cells.assign(tSNE_1=-cells["UMAP_1"], tSNE_2=cells["UMAP_2"])
    options = {"embedding": None, "labels": write("l.csv", cells.to_csv())}
    assert np.allclose(read(**options).points, cells.iloc[:, :2])
    assert np.allclose(read(**options, coordinates="tsne_1,tsne_2").points, cells.iloc[:, 3:])
    assert read(**options, coordinates="new").points is None
    options["labels"] = write("some.csv", cells[4:].to_csv())
    with pytest.raises(BioaxesError, match=r"4 samples .* have no place in UMAP_1,UMAP_2"):
        read(**options)
    study = read(**options, shared_samples=True)
    assert np.array_equal(study.expression.toarray().T, made_up.counts[4:])
    assert np.allclose(study.points, cells.iloc[4:, :2])


@pytest.mark.parametrize(
    ("keys", "asked"),
    [
        (["X_tsne", "X_umap_rna", "X_umap_wnn"], "X_umap_rna or X_umap_wnn"),
        (["spatial"], "spatial"),
    ],
)
def test_of_several_maps_or_an_unusual_one_the_user_chooses(keys, asked, made_up, read, tmp_path):
    pytest.importorskip("anndata")
    points, path = made_up.embedding.iloc[:, :2].to_numpy(), tmp_path / "x.h5ad"
    maps = {key: points + n for n, key in enumerate(reversed(keys))}
    write_h5ad(path, *made_up.counts.axes, {}, X=made_up.counts.to_numpy(), obsm=maps)
    with pytest.raises(BioaxesError, match=f"to interpret: {asked}. Name it with --coordinates"):
        read(expression=path, embedding=None)
    assert np.allclose(read(expression=path, embedding=None, coordinates=keys[-1]).points, points)
