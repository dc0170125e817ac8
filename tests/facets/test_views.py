"""Links, figures and exports, on the shipped run."""

import re
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import bioaxes
from bioaxes.errors import SettingError
from bioaxes.export.items import items_of
from bioaxes.export.saving import draw
from bioaxes.facets.links import axis_overlaps, module_edges, module_links
from bioaxes.facets.pairing import atlas_for
from bioaxes.facets.running import find_facets
from bioaxes.facets.wording import gene_sentence
from bioaxes.figures.style import Style
from bioaxes.figures.text import LINE_HEIGHT, ems
from bioaxes_dashboard.pages.facets.axis_modules import axis_modules
from bioaxes_dashboard.state import Place


def test_a_gene_has_modules_in_several_facets(shipped):
    modules = shipped.modules_with("p53")
    assert modules.equals(shipped.modules_with("7157"))
    listed = shipped.module_table["symbols"].str.split(" ").map(lambda own: "TP53" in own)
    assert modules.index.tolist() == listed.index[listed].tolist()
    assert modules["facet"].nunique() > 2
    with pytest.raises(SettingError, match="'nonsense' is not in this run's network"):
        shipped.modules_with("nonsense")
    with pytest.raises(SettingError, match="This run has the facets 1 to 6"):
        shipped.modules_of(7)


def test_links_between_modules_are_the_networks(shipped, human):
    numbers, adjacency = shipped.modules_of(3).index[:25].to_numpy(), human.dataset.adjacency
    sets = {number: set(shipped.genes_of(number).index) for number in numbers}
    expected = []
    for a, b in combinations(numbers, 2):
        edges = adjacency[sorted(sets[a] - sets[b])][:, sorted(sets[b] - sets[a])].nnz
        expected += [[a, b, len(sets[a] & sets[b]), edges]] * bool(edges or sets[a] & sets[b])
    assert module_links(shipped, numbers).to_numpy().tolist() == expected
    assert len(numbers) <= len(module_links(shipped, numbers, strongest=True)) <= 2 * len(numbers)
    assert len(module_edges(shipped, numbers[0])) == shipped.module(numbers[0])["edges"]


def test_modules_overlap_members_by_a_hypergeometric_test(shipped, human):
    found = axis_overlaps(shipped, human)
    on_axis = human.membership.astype(bool).T.toarray()
    shared = shipped.members.astype(np.float32) @ on_axis
    sizes, drawn = np.broadcast_arrays(shipped.modules[["proteins"]], on_axis.sum(axis=0))
    p, tested = np.ones(shared.shape), shared >= 2
    p[tested] = stats.hypergeom.sf(shared[tested] - 1, len(on_axis), sizes[tested], drawn[tested])
    q = stats.false_discovery_control(p.ravel()).reshape(p.shape)
    assert len(found) == (q <= 0.05).sum() > 100
    assert found["q"].to_numpy() == pytest.approx(q[found["module"] - 1, found["axis"]], 1e-6, 0)
    assert axis_overlaps(shipped, bioaxes.load("mouse")).empty


def label_boxes(chart):
    font = chart.style.smallest_font
    return np.array(
        [
            (x, y, max(map(ems, lines)) * font / 2, len(lines) * font * LINE_HEIGHT / 2)
            for trace in chart.traces
            if trace["mode"] == "text"
            for x, y, text in zip(trace["x"], trace["y"], trace["text"], strict=True)
            for lines in [text.split("<br>")]
        ]
    )


@pytest.mark.parametrize("item", ["facets", "facet", "gene"])
@pytest.mark.parametrize("style", [Style(333, 400, font=9, smallest_font=7), Style(1100, 700)])
def test_labels_stay_inside_and_apart(shipped, item, style):
    chart = draw(shipped, item, style)
    boxes = label_boxes(chart)
    centres, halves = boxes[:, :2], boxes[:, 2:]
    overlap = (np.abs(centres[:, None] - centres) < halves[:, None] + halves - 1).all(axis=2)
    assert overlap.sum() == len(boxes) >= 8
    low, high = np.transpose([chart.layout[f"{side}axis"]["range"] for side in "xy"])
    assert (centres - halves > low - 6).all()
    assert (centres + halves < high + 6).all()


def test_the_open_module_is_drawn_however_small(shipped):
    last = int(shipped.modules_of(2).index[-1])
    chart = draw(shipped, "facet", Style(), module=last)
    assert chart.title.startswith("Facet 2")
    assert last in [point["query"]["module"] for point in chart.traces[-1]["customdata"]]


def test_gmt_and_graphml_hold_the_modules(shipped, tmp_path):
    def saved(item, ending, **view):
        return bioaxes.save(shipped, item, tmp_path / f"{item}.{ending}", **view)

    rows = [line.split("\t") for line in saved("modules", "gmt").read_text("utf-8").splitlines()]
    assert [" ".join(row[2:]) for row in rows] == shipped.module_table["symbols"].tolist()
    for item in "facet", "modules":
        rows = saved(item, "gmt", facet=4).read_bytes().splitlines()
        assert len(rows) == shipped.facet(4)["modules"]
    graph, module = nx.read_graphml(saved("module", "graphml", module=9)), shipped.module(9)
    assert (len(graph), len(graph.edges)) == (module["proteins"], module["edges"])
    graph = nx.read_graphml(saved("facet", "graphml", facet=4))
    assert list(dict(graph.nodes(data="name")).values()) == shipped.modules_of(4)["name"].tolist()
    graph = nx.read_graphml(saved("facets", "graphml"))
    assert len(graph) == shipped.summary["covered_genes"]
    first = shipped.modules_with("TP53").iloc[0]
    assert first["name"] in graph.nodes["7157"][f"facet_{first['facet']}"]


def test_every_item_of_a_tiny_run_keeps_text_as_text(files, write, tmp_path):
    rows = [[f"=<b>set {m}</b>", "-", *(f"toy{20 * m + g}" for g in range(20))] for m in range(2)]
    sets = write("sets.gmt", rows)
    found = find_facets(**files | {"annotations": sets}, facets=2, starts=1, gold=sets)
    for name, item in items_of("facets").items():
        if item.figure:
            assert "<b>set" not in draw(found, name, Style()).figure.to_json().encode().decode(
                "unicode_escape"
            )
        for ending in {"tsv", "gmt"} & set(item.formats):
            text = bioaxes.save(found, name, tmp_path / f"{name}.{ending}").read_text("utf-8")
            assert text
            assert not re.search(r"(?m)(^|\t)=", text)


def test_an_axis_leads_to_the_modules_of_its_own_organism(shipped, human):
    best = axis_overlaps(shipped, human).to_dict("records")[0]
    assert f"tab=facet&module={best['module']}'" in str(axis_modules(Place(), best["axis"]))
    assert "No facets yet" in str(axis_modules(Place(run="mouse"), 0))


def test_facets_link_to_the_shipped_atlas_before_a_small_run(shipped, write):
    symbols = [f"PSM{ring}{n}" for ring in "ABC" for n in range(1, 7)]
    edges = [pair for ring in range(3) for pair in combinations(symbols[6 * ring :][:7], 2)]
    sets = [[f"ring {ring}", "-", *symbols[6 * ring :][:6]] for ring in range(3)]
    small = bioaxes.run(
        network=write("small.tsv", edges), annotations=write("rings.gmt", sets), taxon=9606
    )
    for chosen in None, small, bioaxes.load("mouse"):
        assert atlas_for(shipped, chosen).record.id == "human"
    assert atlas_for(shipped, bioaxes.load("human-cc")).record.id == "human-cc"


def test_a_gene_in_no_module_gets_its_reason(files, write):
    rows = [[f"set {m}", "-", *(f"toy{20 * m + g}" for g in range(20))] for m in range(2)]
    found = find_facets(**files | {"annotations": write("sets.gmt", rows)}, facets=2, starts=1)
    assert gene_sentence(found, "toy1") == "1 module in 1 facet"
    assert "it has no annotation in this run" in gene_sentence(found, "toy50")
    found.genes["terms"] = 1
    assert "none of its annotations lies under" in gene_sentence(found, "toy50")
    found.genes["branch_terms"] = 1
    assert "none of its terms joins it" in gene_sentence(found, "toy50")
