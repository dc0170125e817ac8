import gzip
import shutil

import numpy as np
import pandas as pd
import pytest
from scipy import io, sparse

from bioaxes.directions.units import make_linear
from bioaxes.errors import BioaxesError
from directions.anndata_files import write_h5ad


def assert_is(study, made_up):
    assert study.samples.tolist() == made_up.counts.index.tolist()
    assert study.sets.genes["gene"].tolist() == made_up.counts.columns.tolist()
    assert np.array_equal(study.expression.toarray().T, made_up.counts)
    assert np.allclose(study.points, made_up.embedding.iloc[:, :2])
    assert study.labels["side"].tolist() == made_up.embedding["side"].tolist()
    assert study.sets.members.sum(axis=1).tolist() == [8, 20, 8]


def dropped(study):
    return {entry.reason: entry.count for report in study.reports for entry in report.dropped}


TABLES = {
    "genes in rows": lambda x: x.T.to_csv(),
    "from R": lambda x: x.T.to_csv(sep=" ", index_label=False, quoting=2),
    "title and empty rows": lambda x: "My counts, 2024\n\n" + x.to_csv(sep="\t") + "\t\t\n",
    "commented header": lambda x: "# by featureCounts\n#" + x.to_csv(sep="\t"),
    "row numbers": lambda x: x.reset_index().to_csv(),
    "GCT": lambda x: (
        "#1.2\n60\t150\n"
        + x.T.assign(note="a gene").iloc[:, np.r_[-1, :150]].to_csv(sep="\t", index_label="Name")
    ),
    "logarithms with decimal commas": lambda x: np.log1p(x).round(4).to_csv(sep=";", decimal=","),
    "totals": lambda x: x.assign(Total=x.sum(axis=1)).T.assign(Sum=7).to_csv(),
    "names last": lambda x: x.assign(barcode=x.index).to_csv(index=False),
    "joined files": lambda x: x[:70].to_csv() + x[70:].to_csv(),
}


@pytest.mark.parametrize("form", TABLES)
def test_tables_as_people_save_them(form, made_up, read, write):
    assert_is(read(expression=write("x.txt", TABLES[form](made_up.counts))), made_up)


def test_a_workbook_and_a_shuffled_renamed_embedding(made_up, read, write, tmp_path):
    made_up.counts.to_excel(tmp_path / "x.xlsx")
    cells = made_up.embedding.sample(frac=1, random_state=0).rename(lambda n: n.replace("-", "."))
    embedding = write(
        "e.csv", cells.reset_index()[["umap2", "side", "cell", "umap1"]].to_csv(index=False)
    )
    assert_is(read(expression=tmp_path / "x.xlsx", embedding=embedding), made_up)


@pytest.fixture
def tenx(made_up, tmp_path):
    folder = tmp_path / "filtered"
    folder.mkdir()
    features = [f"ID{n}\t{gene}\tGene Expression\n" for n, gene in enumerate(made_up.counts)]
    with gzip.open(folder / "matrix.mtx.gz", "wb") as file:
        io.mmwrite(file, sparse.coo_array(made_up.counts.assign(antibody=9).to_numpy().T))
    (folder / "features.tsv").write_text(
        "".join(features) + "CD3\tCD3\tAntibody Capture\n", "utf-8"
    )
    (folder / "barcodes.tsv").write_text("\n".join(made_up.counts.index), "utf-8")
    return folder


def test_10x_as_a_folder_a_matrix_or_a_zip(tenx, made_up, read, tmp_path):
    shutil.make_archive(tmp_path / "packed", "zip", tmp_path, tenx.name)
    for path in tenx, tenx / "matrix.mtx.gz", tmp_path / "packed.zip":
        study = read(expression=path)
        assert_is(study, made_up)
        assert dropped(study) == {"not gene expression": 1}


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("barcodes.tsv", None, "no barcodes file"),
        ("barcodes.tsv", "a\nb\n", "61 features and 2 barcodes"),
        ("other.mtx", "", "one each of"),
        ("matrix.mtx.gz", "1 2 3", "not a Matrix Market"),
        (
            "matrix.mtx.gz",
            "%%MatrixMarket matrix coordinate real general\n61 150 9\n1 1 1\n",
            "damaged",
        ),
        (
            "matrix.mtx.gz",
            "%%MatrixMarket matrix coordinate real general\n61 6794880 9\n",
            "filtered",
        ),
        (
            "matrix.mtx.gz",
            "%%MatrixMarket matrix coordinate real general\n61 150 1\n2 3 nan\n",
            "gen1x in cell-2",
        ),
    ],
)
def test_broken_10x_is_explained(file, content, message, tenx, read):
    (tenx / file).unlink() if content is None else (tenx / file).write_text(content, "utf-8")
    with pytest.raises(BioaxesError, match=message):
        read(expression=tenx)


def test_h5ad_gives_its_counts_embedding_and_labels(made_up, read, write, tmp_path):
    pytest.importorskip("anndata")
    counts, points = made_up.counts.astype("float32"), made_up.embedding.iloc[:, :2].to_numpy()
    write_h5ad(
        path := tmp_path / "x.h5ad",
        *counts.axes,
        {"side": made_up.embedding["side"].tolist()},
        X=((counts - counts.mean()) / counts.std()).to_numpy(),
        layers={"counts": sparse.csr_matrix(counts), "dense": counts.to_numpy()}
        | {"wide": sparse.csc_matrix(counts, dtype=float)},
        obsm={"X_umap": points, "X_tsne": -points, "X_pca": np.ones((150, 9))},
    )
    assert_is(read(expression=path, embedding=None), made_up)
    for layer in "dense", "wide":
        assert_is(read(expression=path, layer=layer), made_up)
    assert np.allclose(read(expression=path, embedding=None, coordinates="tsne").points, -points)
    for changes, message in (
        ({"layer": "X"}, "look like z-scores"),
        ({"layer": "spliced"}, "Choose from counts, dense, wide, X"),
        ({"coordinates": "pca"}, "Choose from X_tsne, X_umap"),
        ({"expression": write("y.h5ad", "text")}, "not AnnData"),
    ):
        with pytest.raises(BioaxesError, match=message):
            read(**{"expression": path, "embedding": None} | changes)
    h5py = pytest.importorskip("h5py")
    with h5py.File(path, "a") as file:
        file["layers/other"] = h5py.ExternalLink("y.h5ad", "/X")
    with pytest.raises(BioaxesError, match="points to other files"):
        read(expression=path)


def with_cell(table, value):
    table = table.astype(object)
    table.iloc[3, 1] = value
    return table


@pytest.mark.parametrize(
    ("role", "spoil", "message"),
    [
        (
            "expression",
            lambda x: with_cell(x, ""),
            "line 5: the value for cell-3 and gen1x is missing",
        ),
        ("expression", lambda x: with_cell(x, "NA"), r"line 5: .*\('NA'\)"),
        ("expression", lambda x: with_cell(x, "inf"), "line 5"),
        ("expression", lambda x: x.assign(gen2x=np.nan), "line 2: .*gen2x is missing"),
        ("expression", lambda x: with_cell(x, "1,234"), "a decimal or a number in the thousands"),
        ("expression", lambda x: (x - x.mean()) / x.std(), "look like z-scores"),
        ("expression", lambda x: x * 0, "all its values are zero"),
        ("expression", lambda x: x.rename({"cell-2": "cell-1"}), "'cell-1' is there twice"),
        (
            "expression",
            lambda x: x.add_prefix("other"),
            "none of its genes .* is in the expression",
        ),
        ("expression", lambda x: x[:140], r"10 only in cells.tsv \(such as cell-140"),
        ("embedding", lambda x: x[5:], r"5 only in counts.tsv \(such as cell-0.*--shared-samples"),
        ("embedding", lambda x: x.rename(lambda n: f"b{n}"), "are not those of counts.tsv"),
        ("embedding", lambda x: with_cell(x, "NaN"), "line 5: umap2 of cell-3 is missing"),
        ("embedding", lambda x: pd.concat([x, x[:1]]), "line 152: .*listed twice"),
        ("embedding", lambda x: x.assign(tsne1=1.5, tsne2=2.5), "tsne1,tsne2 or umap1,umap2"),
        ("embedding", lambda x: x.drop(columns="umap2"), "cannot tell which"),
        ("labels", lambda x: x.rename(lambda n: f"b{n}"), "names none of the samples"),
    ],
)
def test_bad_input_is_named(role, spoil, message, made_up, read, write):
    table = made_up.counts if role == "expression" else made_up.embedding
    with pytest.raises(BioaxesError, match=message):
        read(**{role: write("bad.tsv", spoil(table).to_csv(sep="\t"))})


def test_an_unclear_orientation_is_asked_for(made_up, read, write):
    assert read(embedding=None).samples[0] == "cell-0"  # The gene sets tell.
    numbered = write("x.tsv", made_up.counts.set_axis(range(100, 160), axis=1).to_csv(sep="\t"))
    options = {"expression": numbered, "embedding": None}
    options["gene_sets"] = write("s.gmt", [["set", "", *range(100, 110)]])
    with pytest.raises(BioaxesError, match="--samples-in rows"):
        read(**options)
    assert read(**options, samples_in="rows").expression.shape == (60, 150)


def test_all_that_is_left_out_is_counted(made_up, read, write):
    counts = pd.concat([made_up.counts[3:], made_up.counts[3:][["gen5x"]] // 2], axis=1)
    sets = [["ok (GO:0000001)", "", "GEN1X", "gen2x", "gen3x", "ENSX0", "absent"]]
    sets += [["strangers", "", "a", "b"], ["small", "", "gen1x"]]
    study = read(
        expression=write("x.csv", counts.to_csv()),
        embedding=write("e.csv", made_up.embedding[:-2].to_csv()),
        labels=write("l.csv", "sample,hours\ncell-3,4\ncell-4,8\n"),
        gene_sets=write("s.gmt", sets),
        shared_samples=True,
    )
    assert dropped(study) == {
        "not in the embedding": 2,
        "not in the expression": 3,
        "named like a gene that is more expressed": 1,
        "the gene is not in the expression": 3,
        "no gene of the expression": 1,
        "fewer than 4 genes of the expression (--min-genes)": 1,
    }
    assert np.array_equal(study.expression.toarray().T, made_up.counts[3:-2])
    assert study.sets.table.to_numpy().tolist() == [["ok (GO:0000001)", "ok", "GO:0000001"]]
    assert study.sets.members.indices.tolist() == [0, 1, 2, 3]
    assert study.labels["hours"].dropna().tolist() == [4, 8]


@pytest.mark.parametrize("logarithm", [np.log, np.log2, np.log10])
def test_logarithms_are_undone(logarithm, made_up):
    def linear(values, units="auto"):
        matrix = sparse.csr_array(np.asarray(values, np.float32).T)
        return make_linear(matrix, units, "x"), matrix.toarray().T

    counts = made_up.counts.to_numpy()
    scaled = 1e4 * counts / counts.sum(axis=1, keepdims=True)
    for values in counts, scaled:
        scale, found = linear(logarithm(1 + values).round(4))
        assert scale.name == "counts"
        assert np.array_equal(found, counts)
    tpm = counts * np.random.default_rng(0).lognormal(size=counts.shape)
    tpm *= 1e6 / tpm.sum(axis=1, keepdims=True)
    assert np.allclose(linear(logarithm(1 + tpm))[1], tpm, rtol=1e-4)
    assert np.allclose(linear(tpm)[1], tpm)
    with pytest.raises(BioaxesError, match="too high for log2"):
        linear(tpm, "log2")
    panel = logarithm(1 + tpm[:, :20])
    assert linear(panel)[0].is_guess
    assert np.allclose(linear(panel, logarithm.__name__)[1], tpm[:, :20], rtol=1e-4)
    assert np.allclose(linear(panel, "linear")[1], panel)


@pytest.mark.parametrize(
    "sets",
    [
        lambda sets: ("x.gmt", [[name, *genes] for name, genes in sets.items()]),
        lambda sets: ("x.tsv", [["set", "genes"], *([n, ", ".join(g)] for n, g in sets.items())]),
    ],
    ids=["no descriptions", "all genes in one cell"],
)
def test_gene_sets_as_people_write_them(sets, made_up, read, write):
    assert_is(read(gene_sets=write(*sets(made_up.sets))), made_up)


def test_a_column_for_each_set_and_points_for_thousands_are_named(made_up, read, write):
    wide = pd.DataFrame({f"set {n}": genes[:8] for n, genes in enumerate(made_up.sets.values())})
    with pytest.raises(BioaxesError, match="a column of genes for each set"):
        read(gene_sets=write("wide.csv", wide.to_csv(index=False)))
    german = (137 * made_up.counts).map(lambda count: f"{count:,}".replace(",", "."))
    with pytest.raises(BioaxesError, match="could be a decimal or a number in the thousands"):
        read(expression=write("x.csv", german.to_csv(sep=";")))


def test_measurements_are_no_coordinates_and_labels_keep_their_classes(made_up, read, write):
    table = made_up.embedding.rename(columns={"umap1": "PaCMAP1", "umap2": "PaCMAP2"})
    classes = {"ER": ["+", "-"], "drug": ["None", "A"], "cluster": ["1.1", "1.10"]}
    table = table.assign(share=np.linspace(0, 1, 150), **{k: v * 75 for k, v in classes.items()})
    study = read(embedding=write("e.csv", "Cell,Place,,Labels,,,,More\n" + table.to_csv()))
    assert_is(study, made_up)
    assert study.labels[list(classes)][:2].to_dict("list") == classes
    bare = made_up.embedding.assign(side=np.arange(150) % 3).to_csv(header=False)
    assert read(embedding=write("bare.csv", bare)).points.shape == (150, 2)
