import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

import bioaxes
from bioaxes.directions import contrasts
from bioaxes.directions.apart import Group, set_apart
from bioaxes.directions.running import find_directions
from bioaxes.errors import BioaxesError
from bioaxes.export.saving import draw
from bioaxes.figures.style import Style


def test_raised_genes_are_those_of_scipys_wilcoxon_test(made_up, monkeypatch):
    monkeypatch.setattr(contrasts, "ENTRIES_AT_ONCE", 900)
    counts, points = made_up.counts.to_numpy("f4"), made_up.embedding.iloc[:, :2].to_numpy()
    factors = np.random.default_rng(0).choice([0.5, 1, 2], 150).astype("f4")
    groups, values = points > [0, 1], counts * factors[:, None]
    found = contrasts.raised_genes(sparse.csr_array(counts.T), factors, sparse.csr_array(groups))
    for inside, z in zip(groups.T, found.T, strict=True):
        own, others = values[inside], values[~inside]
        p = stats.mannwhitneyu(own, others, alternative="greater", use_continuity=False).pvalue
        is_higher = own.mean(axis=0) >= 2**0.25 * others.mean(axis=0)
        is_higher &= (own > 0).mean(axis=0) >= 0.1
        by_mean = stats.norm.sf(stats.pearsonr(values.T, inside, axis=1).statistic * np.sqrt(149))
        both = np.where(is_higher, np.maximum(p, by_mean), 1)
        is_raised = stats.false_discovery_control(both) < 0.05
        assert 5 < is_raised.sum() < 40
        assert np.allclose(z, np.where(is_raised, stats.norm.isf(p), 0))


@pytest.mark.parametrize(
    ("cells", "function"),
    [
        ("CD19+ B", "B cell receptor signaling pathway"),
        ("CD56+ NK", "cytolysis"),
        ("CD14+ Monocyte", "macrophage activation"),
        ("Dendritic", "MHC class II"),
        ("CD4+/CD25 T Reg", "T cell activation"),
    ],
)
def test_each_blood_cell_type_is_led_by_its_own_function(cells, function, pbmc):
    found = pbmc.apart().significant
    assert function in found["name"][found["group"] == cells].iloc[0]


def test_a_lasso_finds_what_its_class_does_and_axes_are_named_by_their_members(pbmc):
    lasso = pbmc.apart(region="-14,-9;-9.5,-9;-9.5,3;-14,3").significant
    assert lasso["name"].iloc[0] == "B cell receptor signaling pathway"
    found = pbmc.apart(region="cell_type=CD4+/CD25 T Reg")
    axis = found.significant.query("kind == 'axis'").iloc[0]
    members = bioaxes.load(found.atlas).members_of(int(axis["term"]))["symbol"]
    assert {"LCK", "CD3E"} <= set(axis["genes"].split()) <= set(members)
    with pytest.raises(BioaxesError, match="another organism"):
        pbmc.apart(atlas="mouse")


def test_random_samples_have_nothing_that_sets_them_apart(pbmc):
    rng = np.random.default_rng(0)
    groups = [Group(str(n), "", rng.permutation(700)[:n]) for n in range(5, 305, 10)]
    assert set_apart(pbmc, groups, None).significant.empty


def test_a_class_too_small_to_interpret_can_be_compared_and_exported(pbmc, tmp_path):
    region = "cell_type=CD34+"
    assert "13 samples against the other 687" in draw(pbmc, "apart", Style(), region=region).caption
    samples = pd.read_csv(
        bioaxes.save(pbmc, "samples", tmp_path / "s.tsv", region=region), sep="\t"
    )
    assert samples["cell_type"].tolist() == ["CD34+"] * 13
    table = pd.read_csv(bioaxes.save(pbmc, "findings", tmp_path / "f.tsv"), sep="\t")
    assert table.query("group == 'CD19+ B'")["genes"].iloc[0].startswith("CD79A MS4A1")
    for text in "90,90;91,91;90,91", "-99,-99;99,-99;99,99;-99,99":
        with pytest.raises(BioaxesError, match="take at least 3, and leave out as many"):
            pbmc.apart(region=text)


def test_without_classes_or_an_atlas(files, made_up, write):
    run = find_directions(**files, draws=100)
    found = run.apart()
    assert found.significant[["group", "term"]].to_numpy().tolist() == [["right", "east"]]
    assert found.atlas == ""
    files["embedding"] = write("e.csv", made_up.embedding.iloc[:, :2].to_csv())
    chart = draw(find_directions(**files, draws=100), "apart", Style())
    assert "Choose a label with classes" in chart.layout["annotations"][0]["text"]
