"""The default atlas: real machines, under their right names, from the whole network."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import bioaxes
from axes.machines import axis_of, corum
from bioaxes.arrays import incidence
from bioaxes.axes.evaluation.complexes import components, distinct_complexes, leiden, recovered
from bioaxes.axes.labels import name_axes
from bioaxes.data.naming_sets import NamingSets
from bioaxes.errors import SettingError
from support import needs_reference, species_inputs

TEXTBOOK = {
    "Cytosolic ribosome": " ".join(f"RP{part}{n}" for part in "LS" for n in range(2, 40)),
    "Mediator complex": " ".join(f"MED{n}" for n in range(1, 32)),
    "Proteasome core complex": " ".join(f"PSM{ring}{n}" for ring in "AB" for n in range(1, 8)),
    "Chaperonin-containing T-complex": "TCP1 CCT2 CCT3 CCT4 CCT5 CCT6A CCT7 CCT8",
    "RNA polymerase III complex": " ".join(f"POLR3{letter}" for letter in "ABCDEFGHK"),
    "Eukaryotic translation initiation factor 2B complex": "EIF2B1 EIF2B2 EIF2B3 EIF2B4 EIF2B5",
    "COMMD family": " ".join(f"COMMD{n}" for n in range(1, 11)) + " CCDC22 CCDC93 DENND10 VPS35L",
}


def test_a_fresh_human_run_is_the_shipped_atlas(human):
    fresh = bioaxes.run(species="human", fresh=True)
    pd.testing.assert_frame_equal(fresh.members, human.members)
    columns = ["label", "label_source", "label_genes", "support", "support_q", "stability"]
    pd.testing.assert_frame_equal(fresh.axes[columns], human.axes[columns], atol=2e-4)
    assert np.isclose(fresh.terms["p"], human.terms["p"], rtol=0.01).mean() > 0.9
    assert fresh.summary["rse"] == pytest.approx(human.summary["rse"], abs=1e-4)


@pytest.mark.parametrize("label", TEXTBOOK)
def test_textbook_machines_have_their_names(human, label):
    assert axis_of(human, TEXTBOOK[label])["label"] == label


def test_a_part_knows_the_machine_that_it_is_in(human):
    outer = axis_of(human, TEXTBOOK["Proteasome core complex"])["inside"]
    assert human.axis(outer)["label"].startswith("Proteasome complex")


def test_enough_axes_are_supported_and_stable(human):
    assert len(human.axes.query("support == 'supported' and stability > 0.8")) >= 450
    unknown = human.axes.query("support == 'uncharacterised'")
    assert len(unknown)
    assert (unknown.eval("stability > 0.8 and density >= 0.5 and label_term == ''")).all()


@pytest.mark.parametrize("run", ["human", "human-paper", "mouse"])
def test_labels_are_unique_and_their_counts_true(run):
    atlas = bioaxes.load(run)
    assert atlas.axes["label"].str.lower().is_unique
    assert (atlas.members.groupby("axis").size() == atlas.axes["members"].sort_index()).all()
    named, naming = atlas.axes.query("label_term != ''"), atlas.dataset.naming_sets
    assert (named["support"] == "supported").all()
    sets = naming.genes[pd.Index(naming.sets["term"]).get_indexer(named["label_term"])]
    shared = atlas.membership[named.index.to_numpy()].astype(bool).multiply(sets).sum(axis=1)
    assert shared.tolist() == named["label_genes"].tolist()
    assert (shared / named["members"]).median() >= 0.75


@needs_reference
def test_the_human_axes_recover_twice_as_many_complexes_as_leiden(human):
    complexes = distinct_complexes(corum(human))
    assert complexes.shape[0] == 527
    assert recovered(human.membership, complexes) >= 220


@pytest.mark.parametrize("species", ["mouse", pytest.param("pombe", marks=needs_reference)])
def test_other_networks_recover_as_many_components_as_leiden_at_its_best(species):
    atlas = bioaxes.load(species) if species == "mouse" else bioaxes.run(**species_inputs(species))
    known = distinct_complexes(components(atlas.dataset.naming_sets))
    for weighted in False, True:
        clusterings = leiden(atlas.dataset.adjacency, weighted=weighted).values()
        best = max(recovered(clusters, known) for clusters in clusterings)
        assert 50 < best <= recovered(atlas.membership, known)


def test_each_kind_of_label():
    symbols = np.array([f"G{n}x"[::-1] for n in range(40)] + ["ABC1", "ABC2", "ABC3", "Q"])
    axes = [range(10), range(4), range(10, 18), range(20, 25), range(30, 34), range(40, 44)]
    sets = {
        ("big complex", "GO CC", True): range(11),
        ("regulation of big things", "GO BP", False): range(10),
        ("small complex", "GO CC", True): range(10, 13),
        ("somewhere", "GO CC", False): [*range(20, 25), *range(34, 44), *range(10)],
        ("Defective G causes harm", "Reactome", False): range(30, 34),
    }

    def matrix(groups):
        pairs = [(row, gene) for row, group in enumerate(groups) for gene in group]
        return incidence(*zip(*pairs, strict=True), (len(groups), len(symbols)))

    table = pd.DataFrame(list(sets), columns=["name", "source", "is_complex"])
    naming = NamingSets(table.assign(term=list("abcde"), depth=0), matrix(list(sets.values())))
    found = name_axes(matrix(axes).astype(float), naming, symbols, np.ones(6, bool))
    assert found["label"].tolist() == [
        "Big complex",
        "Big complex: x0G, x1G, x2G, …",
        "Small complex with x31G, x41G, x51G, …",
        "Somewhere: x02G, x12G, x22G, …",
        "x03G, x13G, x23G, …",
        "ABC family",
    ]
    assert found["label_genes"].tolist() == [10, 4, 3, 5, 3, 3]
    unsupported = name_axes(matrix(axes).astype(float), naming, symbols, np.zeros(6, bool))
    assert (unsupported["label_term"] == "").all()
    assert unsupported["label"].is_unique


@pytest.fixture
def complexes(write):
    """Ten separate complexes of six genes, a lone pair, and a set for each complex."""
    groups = [[f"c{number}g{gene}" for gene in range(6)] for number in range(10)]
    edges = [(a, b) for group in groups for a in group for b in group if a < b]
    sets = [[f"complex {number}", "", *group] for number, group in enumerate(groups)]
    return {
        "network": write("edges.tsv", [*edges, ("lone", "pair")]),
        "annotations": write("sets.gmt", sets),
        "draws": 2000,
    }


def test_every_part_of_three_genes_is_kept_and_other_methods_refuse(complexes):
    atlas = bioaxes.run(**complexes)
    assert sorted(atlas.axes["label"]) == [f"Complex {number}" for number in range(10)]
    assert atlas.dataset.report.files[0].dropped[0].amount == "2 genes"
    with pytest.raises(SettingError, match=r"lose 54 of 60 genes\. Use --method local"):
        bioaxes.run(**complexes, method="onmtf")


def test_weights_are_used_by_local_alone_and_the_report_says_so(complexes, write):
    genes = [(number, f"c{number}g{gene}") for number in range(4) for gene in range(6)]
    rows = [(a, b, 0.9 if m == n else 0.1) for m, a in genes for n, b in genes if a < b]
    extra = [("c0g0", "c9g0", -0.9), ("c0g1", "c0g0", 0.05)]
    options = complexes | {
        "network": write("weighted.tsv", [("gene1", "gene2", "weight"), *rows, *extra])
    }
    atlas = bioaxes.run(**options)
    assert {f"Complex {number}" for number in range(4)} <= set(atlas.axes["label"])
    assert np.unique(atlas.dataset.network.data.round(3)) == pytest.approx([0.111, 1])
    for method, note in ("local", "their weights used"), ("onmtf", "their weights not used"):
        report = bioaxes.inspect(**options, method=method)
        assert (report.genes, report.edges) == (24, len(rows))
        assert any(note in entry.reason for entry in report.files[0].notes)


def test_local_axes_need_no_seed_and_dimensions_keeps_the_strongest(toy):
    whole = bioaxes.run(**toy | {"dimensions": None})
    assert len(whole.axes) > 8
    assert whole.axes["stability"].notna().all()
    assert bioaxes.run(**toy | {"dimensions": None}, seed=5, fresh=True).members.equals(
        whole.members
    )
    assert bioaxes.run(**toy).members.equals(whole.members.query("axis < 8"))
    assert sparse.issparse(whole.stored_basis)
    assert whole.basis.shape == whole.embedding.shape == (160, len(whole.axes))


def test_a_network_without_groups_is_refused(write):
    star = write("star.tsv", [("hub", f"leaf{n}") for n in range(2000)])
    sets = write("sets.gmt", [["set", "", "leaf1", "leaf2", "leaf3", "leaf4"]])
    with pytest.raises(SettingError, match="fewer than two groups"):
        bioaxes.run(network=star, annotations=sets)
