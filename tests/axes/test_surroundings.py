"""What an axis shows beside its attached terms: members, common ground, network and search."""

import numpy as np
import pandas as pd
import pytest
from goatools.obo_parser import GODag

import bioaxes
from bioaxes.axes.common_ground import common_ground
from bioaxes.axes.figures.gene_network import gene_network
from bioaxes.axes.neighbourhood import genes_around
from bioaxes.axes.search import search
from bioaxes.export.saving import draw
from bioaxes.figures.style import Style


@pytest.fixture(scope="module")
def mediator(human):
    return int(human.axes.query("label == 'Mediator complex'").index[0])


def partners(atlas, row):
    return {*atlas.dataset.adjacency[[row]].indices}


def test_members_come_first_and_each_gene_counts_the_members_that_it_binds(human, mediator):
    genes, members = genes_around(human, mediator, 3), human.members_of(mediator)
    near = human.genes_of(mediator).index.difference(members.index, sort=False)
    assert genes.index[:-3].tolist() == [*members.index, *near]
    roles = {"member": len(members), "near": len(near), "shared partner": 3}
    assert genes["role"].value_counts().to_dict() == roles
    assert genes["binds"].tolist() == [
        len(partners(human, g) & {*members.index}) for g in genes.index
    ]


def test_every_axis_without_terms_gets_a_heatmap_that_is_true_to_its_members(human):
    kinds, naming = set(), human.dataset.naming_sets
    sets = {"tested terms": human.dataset.term_genes, "any sets": naming.genes}
    for axis in human.axes.query("terms < 3").sample(40, random_state=0).index:
        found, members = common_ground(human, axis), {*human.members_of(axis).index}
        drawn = draw(human, "heatmap", Style(), axis=axis)
        kinds.add(found.kind)
        assert len(drawn.traces[0]["z"]) == len(found.rows) >= 3
        assert "attached" in drawn.caption
        if found.kind == "partners":
            a, b = (partners(human, row) | {row} for row in found.rows.index[:2])
            first, second = found.rows["gene"].iloc[:2]
            shown = drawn.table.set_index("gene")[first][second]
            assert shown == pytest.approx(len(a & b) / len(a | b))
        else:
            counts = [len({*sets[found.kind][[row]].indices} & members) for row in found.rows.index]
            assert found.rows["members"].tolist() == counts
            assert min(counts) >= 2
    assert len(kinds) == 3


@pytest.mark.parametrize("measure", ["lin", "resnik", "simdef"])
def test_mediators_heatmap_is_about_transcription(human, mediator, measure):
    drawn = draw(human, "heatmap", Style(), axis=mediator, measure=measure)
    assert drawn.table["name"].str.contains("transcription").mean() > 0.7
    assert drawn.caption.lower().startswith(measure)


def test_values_paint_the_members_on_a_scale_around_zero(human, mediator):
    members = human.members_of(mediator)
    values = pd.Series(np.linspace(-1, 3, len(members) - 1), members.index[1:])
    drawn = gene_network(human, mediator, Style(), values=values, value_title="log2 fold")
    traces = {trace.name: trace for trace in drawn.figure.data}
    painted = dict(zip(traces["Member"].text, traces["Member"].marker.color, strict=True))
    assert painted == dict(zip(members["symbol"].iloc[1:], values, strict=True))
    assert traces["Member without a value"].text == (members["symbol"].iloc[0],)
    assert (drawn.layout["coloraxis"]["cmin"], drawn.layout["coloraxis"]["cmax"]) == (-3, 3)
    assert max(traces["Shared partner"].y) < min(traces["Member"].y)


@pytest.mark.parametrize(
    ("query", "label"),
    [
        ("Mediator", "Mediator complex"),
        ("MED12", "Mediator complex"),
        ("proteasome", "Proteasome complex"),
        ("ribosome", "Cytosolic ribosome"),
        ("telomere cap", "Shelterin complex"),
    ],
)
def test_a_name_opens_its_machine(human, query, label):
    assert human.axis(search(human, query)[0].axis)["label"] == label


def test_search_lists_a_genes_memberships_before_the_axes_near_it(human):
    own = {*human.members.query("symbol == 'RPL4'")["axis"]}
    hits = search(human, "RPL4")
    assert {hit.axis for hit in hits[: len(own)] if hit.is_member} == own


def test_the_ontology_lists_members_and_nesting(human, mediator, tmp_path):
    path = bioaxes.save(human, "themes", tmp_path / "cell.obo")
    terms = GODag(str(path), {"def", "relationship"}, prt=None)
    axes = {int(name[-6:]): term for name, term in terms.items() if name[8] == "3"}
    supported = human.axes.query("support == 'supported'")
    assert axes.keys() == {*supported.index}
    assert "MED12" in axes[mediator].defn
    inner = supported[supported["inside"].isin(supported.index)].iloc[0]
    assert axes[inner["axis"]].relationship == {"part_of": {axes[inner["inside"]]}}
