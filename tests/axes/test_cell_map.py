import json
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from goatools.obo_parser import GODag

import bioaxes
from axes import machines
from bioaxes.axes.cell_map import packing
from bioaxes.axes.cell_map.grouping import clusters, group_axes
from bioaxes.axes.cell_map.layout import LAYOUT_FILE, fits_together
from bioaxes.axes.cell_map.places import place_sets
from bioaxes.axes.figures.map_paint import paint_view
from bioaxes.axes.figures.map_scene import scene
from bioaxes.axes.figures.theme_map import theme_map
from bioaxes.axes.map_view.finding import find_on_map
from bioaxes.axes.map_view.values import own_values
from bioaxes.axes.settings import AxesView
from bioaxes.errors import SettingError
from bioaxes.export.saving import draw
from bioaxes.figures.style import DIVERGING, Style
from bioaxes.store.gene_lists import reference


def axis_of(atlas, symbols):
    return int(machines.axis_of(atlas, symbols)["axis"])


def test_every_axis_has_a_system_and_textbook_machines_lie_where_they_belong(human):
    table = bioaxes.theme_table(human)
    assert table[["branch", "theme"]].notna().all(axis=None)
    assert human.grouping.systems["label"].str.lower().is_unique
    homes = {
        "TERF1 TERF2 POT1": "Nucleus",
        "MED1 MED4 MED6": "Nucleus",
        "MRPL1 MRPL3 MRPL4": "Mitochondrion",
        "BBS1 BBS2 BBS7": "Cilium",
        "EMC1 EMC2 EMC3": "Endoplasmic reticulum",
        "ARPC2 ARPC3 ACTR2": "Cytoskeleton",
        "COG1 COG2 COG3": "Golgi apparatus",
    }
    assert {own: table["branch_label"][axis_of(human, own)] for own in homes} == homes
    system = table["theme_label"]
    assert "splic" in system[axis_of(human, "SF3B1 SF3B2 SF3A1")]
    assert system[axis_of(human, "FANCA FANCC FANCG")] == "DNA repair"
    assert system[axis_of(human, "ATG5 ATG12 ATG16L1")] != system[axis_of(human, "SF3B1 SF3B2")]
    nested = table.dropna(subset="inside")
    assert nested["theme"].tolist() == table["theme"][nested["inside"]].tolist()


@pytest.mark.parametrize("run", ["human", "mouse", "human-paper"])
def test_a_name_is_true_of_most_axes_when_counted_gene_by_gene(run):
    atlas = bioaxes.load(run)
    naming, groups, table = atlas.dataset.naming_sets, atlas.grouping, bioaxes.theme_table(atlas)
    annotated = set(naming.genes.indices.tolist())
    members = [set(row) & annotated for row in atlas.membership.tolil().rows]
    for level, own, sets in (
        ("branch", groups.compartments, place_sets(naming)),
        ("theme", groups.systems, naming),
    ):
        assert own["axes"].tolist() == table[level].value_counts().sort_index().tolist()
        assert own["axes"][own["term"] != ""].sum() > len(table) / 2
        for number, group in own[own["term"] != ""].iterrows():
            genes = set(sets.genes[np.flatnonzero(sets.sets["term"] == group["term"])].indices)
            held = [members[axis] for axis in table.index[table[level] == number]]
            true_of = sum(len(known & genes) >= max(2, len(known) / 2) for known in held)
            assert group["true_of"] == true_of > len(held) / 2


@pytest.mark.parametrize("axes", [0, 1, 2, 3, 4, 60])
def test_planted_groups_are_never_mixed(axes):
    rng = np.random.default_rng(axes)
    planted, noise = rng.permutation(axes) % 5, rng.random((axes, axes))
    found = clusters(2 * (planted[:, None] == planted) + noise + noise.T, round(axes / 10))
    assert len(found) == axes
    assert axes < 60 or all(len(set(planted[found == number])) == 1 for number in found)


@pytest.mark.parametrize("count", [1, 2, 3, 25])
def test_packed_circles_do_not_overlap_and_leave_little_room(count):
    rng = np.random.default_rng(count)
    radii, ties = rng.uniform(1, 4, count), rng.random((count, count))
    heap = packing.pack(radii, ties)
    for centres in heap, packing.pack_in_box(radii, ties, 1.5, 3 + 1j):
        for a, b in combinations(range(count), 2):
            assert abs(centres[a] - centres[b]) > radii[a] + radii[b] - 1e-5
    assert np.square(radii).sum() > 0.49 * (np.abs(heap) + radii).max() ** 2


@pytest.fixture(scope="module")
def whole(human):
    return scene(human, paint_view(human, AxesView(), Style()), Style())


def test_each_circle_and_member_lies_inside_its_own_and_clear_of_the_others(human, whole):
    circles, dots = whole.circles, whole.dots.rename(columns={"circle": "parent"})
    every = pd.concat([circles, dots.assign(radius=0.5)], ignore_index=True)
    every["at"] = every["x"] + 1j * every["y"]
    for parent, own in every.groupby("parent"):
        at, radii = own["at"].to_numpy(), own["radius"].to_numpy()
        gaps = np.abs(at[:, None] - at) - radii[:, None] - radii
        assert gaps[~np.eye(len(at), dtype=bool)].min(initial=0) > -0.02
        if parent >= 0:
            assert (np.abs(at - every["at"][parent]) + radii).max() < every["radius"][parent]
    drawn = {axis: set() for axis in human.axes.index}
    for circle, symbol in zip(dots["parent"], dots["symbol"], strict=True):
        while circles["kind"][circle] == "axis":
            drawn[circles["number"][circle]].add(symbol)
            circle = circles["parent"][circle]
    assert all(set(own) <= drawn[axis] for axis, own in human.members.groupby("axis")["symbol"])


def test_names_never_collide_and_more_appear_as_one_zooms(whole):
    kinds = []
    for zoom in np.geomspace(0.2, 8, 25):
        names = whole.names.query("start <= @zoom < end")
        x, y, lift, width, height = names[["x", "y", "lift", "width", "height"]].to_numpy().T
        x, y = x * zoom, y * zoom + lift
        meet = np.abs(x[:, None] - x) < (width[:, None] + width) / 2 - 0.01
        meet &= np.abs(y[:, None] - y) < (height[:, None] + height) / 2 - 0.01
        assert meet.sum() == len(names) == names["circle"].nunique()
        kinds.append(whole.circles["kind"][names["circle"]].value_counts())
    every = whole.circles["kind"].value_counts()
    assert "axis" not in kinds[0]
    assert kinds[1]["compartment"] == every["compartment"]
    assert kinds[-1].sum() > 0.85 * every.sum()


def test_search_finds_members_labels_and_terms(human):
    shelterin, members = axis_of(human, "TERF1 TERF2 POT1"), human.members
    axes, genes = find_on_map(human, "pot1")
    assert set(axes) == set(members["axis"][members["symbol"] == "POT1"])
    assert human.genes["symbol"][genes].tolist() == ["POT1"]
    for query in "telomere", "GO:0000723", f"axis {shelterin}", str(shelterin), "TERF":
        assert shelterin in find_on_map(human, query)[0]
    # With its other forms, such as "telomeric", the word still lights only a small part of the map.
    assert len(find_on_map(human, "telomere")[0]) < 0.05 * len(human.axes)
    assert [len(own) for own in find_on_map(human, "no such (thing")] == [0, 0]


def texts(chart):
    return " ".join(note["text"] for note in chart.layout["annotations"]).replace("<br>", " ")


def test_a_figure_shows_the_chosen_part_with_its_shares(human):
    assert "Nucleus</b>" in texts(top := draw(human, "themes", Style()))
    mediator = human.axis(axis_of(human, "MED1 MED4 MED6"))
    group = human.grouping.systems.loc[mediator["theme"]]
    close = draw(human, "themes", Style(), theme_number=mediator["theme"])
    assert "Mediator complex" in texts(close)
    assert "Mediator" not in texts(top)
    assert f" {100 * group['true_of'] // group['axes']}%" in texts(close)
    assert (close.title.split(" › ")[-1], len(close.table)) == (group["label"], group["axes"])
    x, y, _ = human.map_layout["axes"][mediator["axis"]]
    assert "MED4" in draw(human, "themes", Style(), zoom=f"{x},{y},14,10").traces[-1]["text"]
    for odd in {"theme_number": 999}, {"compartment": 99}, {"zoom": "1,2,0,3"}, {"zoom": "x"}:
        with pytest.raises(SettingError):
            draw(human, "themes", Style(), **odd)


def test_hits_are_painted_by_their_values_and_named(human):
    up, down = axis_of(human, "BBS1 BBS2 BBS7"), axis_of(human, "MED1 MED4 MED6")
    chart = theme_map(human, Style(), hits=pd.Series({up: 2.0, down: -2.0}), meaning="log₂ fold")
    discs = next(trace for trace in chart.traces if "customdata" in trace)
    fills = [discs["marker"]["color"][discs["customdata"].index({"axis": n})] for n in (down, up)]
    assert fills == list(DIVERGING["light"][::4])
    assert "Mediator complex" in texts(chart)
    assert chart.table["value"].dropna().to_dict() == {up: 2, down: -2}
    for hits in pd.Series({up: "Named <so>"}), pd.Series(dtype="str"), pd.Series({up: 0.0}):
        assert "<so>" not in json.dumps(theme_map(human, Style(), hits=hits).figure.to_json())


def test_a_run_stores_the_map_that_it_would_derive(toy):
    atlas = bioaxes.run(**toy)
    derived = group_axes(atlas.dataset, atlas.membership, atlas.axes)
    assert LAYOUT_FILE in atlas.bundle.files
    assert derived.theme.tolist() == atlas.grouping.theme.tolist()
    assert derived.systems.equals(atlas.grouping.systems)
    parts = atlas.grouping, atlas.axes, len(atlas.genes)
    assert fits_together(atlas.map_layout, *parts)
    assert not fits_together(atlas.map_layout | {"dot_gene": -atlas.map_layout["dot_gene"]}, *parts)


def test_other_programs_read_the_ontology_and_the_graph(tmp_path):
    axis = bioaxes.load("mouse").axes.index[0]
    bioaxes.annotate("mouse", axis=int(axis), name='A {"new"} name ! here')
    atlas = bioaxes.load("mouse")
    terms = GODag(str(bioaxes.save(atlas, "themes", tmp_path / "cell.obo")), prt=None)
    levels, groups = np.bincount([term.depth for term in terms.values()]).tolist(), atlas.grouping
    counts = len(groups.compartments), len(groups.systems), atlas.summary["supported_axes"]
    assert levels == [1, *counts]
    assert terms[f"BIOAXES:3{axis:06}"].name == rf'A \{{"new"\}} name \! here (axis {axis})'

    graph = nx.read_graphml(bioaxes.save(atlas, "themes", tmp_path / "cell.graphml"))
    assert graph.has_edge(f"axis {axis}", f"theme {atlas.axis(axis)['theme']}")
    assert len(graph) == levels[1] + levels[2] + len(atlas.axes)
    assert "interacts with" in nx.get_edge_attributes(graph, "kind").values()


def test_own_values_are_averaged_over_members_and_what_is_left_out_is_counted(human, write):
    axis = axis_of(human, "TERF1 TERF2 POT1")
    genes = human.members_of(axis)["symbol"].tolist()
    rows = [["gene", "log2FC", "pvalue"], *([g, n - 1, 0.5] for n, g in enumerate(genes))]
    file = write("de.tsv", [*rows, ["nonesuch", 9, 0.5], ["TP53", "NA", "NA"]])
    out = bioaxes.save(human, "themes", file.with_name("map.tsv"), values=file, column="log2FC")
    table = pd.read_csv(out, sep="\t").set_index("axis")
    assert table["value"][axis] == pytest.approx((len(genes) - 1) / 2 - 1)
    assert table["value"].count() < 10
    chart = draw(human, "themes", Style(), colour="values", values=reference(file))
    assert f"{len(genes)} genes" in chart.caption
    assert "2 rows" in chart.caption
    for short in "TP53 -1.2\n", "TP53 -1.2\nMDM2 -3\n", "gene,hours\nMED1,2\nMED4,8\n":
        assert own_values(human, reference(short)).of_genes.dropna().iloc[0] in (-1.2, -3, 2, 8)
    for odd, said in ("", "Give --values"), ("x 1\ny -2\n", "None of these"), ("TP53", "No gene"):
        with pytest.raises(SettingError, match=said):
            draw(human, "themes", Style(), colour="values", values=reference(odd))
