import pytest

from bioaxes.errors import InputError

NOT_PHYSICAL = "not a physical protein interaction"
NOT_PROTEINS = "a partner is RNA, DNA, a chemical or a complex"
BIOGRID = [
    "#BioGRID Interaction ID",
    *(
        f"{name} Interactor {end}"
        for name in ("Entrez Gene", "Systematic Name", "Official Symbol", "Organism ID")
        for end in "AB"
    ),
    "Experimental System Type",
]


def biogrid(*rows):
    return [BIOGRID] + [[1, a, b, "-", "SPAC1.01", f"s{a}", f"s{b}", *rest] for a, b, *rest in rows]


def mitab(a, b, *, taxa=(9606, 9606), kind="physical association", negative="false", width=42):
    row = [a, b, *"-" * 40]
    row[9:12] = *(f"taxid:{taxon}(x)" for taxon in taxa), f'psi-mi:"MI:0000"({kind})'
    row[35] = negative
    return row[:width]


def test_biogrid_keeps_physical_rows_within_one_taxon(pairs):
    rows = biogrid(
        (1, 2, 284812, 284812, "physical"),
        (1, "-", 284812, 284812, "physical"),
        (1, 3, 284812, 284812, "genetic"),
        (1, 4, 284812, 9606, "physical"),
    )
    dropped = {NOT_PHYSICAL: 1, "between two organisms": 1}
    assert pairs("b.txt", rows) == ([["1", "2"], ["1", "SPAC1.01"]], 4896, dropped)
    assert len(pairs("b.txt", rows, interactions="all")[0]) == 3


def test_a_mix_of_organisms_needs_a_choice(pairs):
    rows = biogrid((1, 2, 9606, 9606, "physical"), (3, 4, 10090, 10090, "physical"))
    with pytest.raises(
        InputError, match=r"1 in human \(9606\), 1 in mouse \(10090\). Choose with --taxon"
    ):
        pairs("b.txt", rows)
    assert pairs("b.txt", rows, taxon=10090) == ([["3", "4"]], 10090, {"in another organism": 1})
    with pytest.raises(InputError, match="no interaction within rat"):
        pairs("b.txt", rows, taxon=10116)


@pytest.mark.parametrize("width", [15, 36, 42, 46])
def test_mitab_of_every_version(pairs, width):
    rows = [
        mitab("uniprotkb:P04637-2", "biogrid:1|entrez gene/locuslink:4193", width=width),
        mitab(
            "uniprotkb:P04637", "intact:EBI-1", kind="synthetic genetic interaction", width=width
        ),
        mitab("uniprotkb:P04637", 'chebi:"CHEBI:1"', taxa=(9606, -2), width=width),
    ]
    dropped = {NOT_PHYSICAL: 1, NOT_PROTEINS: 1}
    assert pairs("m.txt", rows) == ([["P04637", "4193"]], 9606, dropped)


def test_mitab_rows_that_deny_an_interaction_are_dropped(pairs):
    rows = [mitab("x:A", "x:B"), mitab("x:A", "x:C", negative="true")]
    assert pairs("m.txt", rows) == ([["A", "B"]], 9606, {"shown not to interact": 1})


def test_string_is_cut_at_its_score(pairs):
    links = "protein1 protein2 combined_score\n4932.YA 4932.YB 399\n4932.YA 4932.YC 400\n"
    assert pairs("s.txt", links) == ([["4932.YA", "4932.YC"]], 559292, {"score below 400": 1})
    assert len(pairs("s.txt", links, min_score=150)[0]) == 2
    web = [["#node1", "node2", "node1_string_id", "node2_string_id", "combined_score"]]
    web += [["A", "B", "9606.P1", "9606.P2", 0.4], ["A", "C", "9606.P1", "9606.P3", 0.39]]
    assert pairs("s.tsv", web) == ([["A", "B"]], 9606, {"score below 400": 1})
    with pytest.raises(InputError, match="line 4: expected a combined score but found nothing"):
        pairs("s.txt", links + "4932.YA 4932.Y")


def test_sif_lists_several_partners_on_a_line(pairs):
    found = pairs("n.sif", "A pp B C\nB pd C\nD\n")
    assert found == ([["A", "B"], ["A", "C"]], None, {NOT_PHYSICAL: 1, "a gene with no partner": 1})


def test_graphml_uses_names_where_ids_are_only_numbers(pairs):
    text = """<?xml version="1.0"?><graphml xmlns="http://graphml.graphdrawing.org/xmlns">
    <key id="d0" for="node" attr.name="name"/><graph edgedefault="directed">
    <edge source="1" target="2"/><node id="1"><data key="d0">TP53</data></node><node id="2"/>
    <node id="3"/></graph></graphml>"""
    assert pairs("n.xml", text) == ([["TP53", "2"]], None, {"a gene with no partner": 1})


def test_loops_repeats_and_small_parts_are_dropped_and_counted(dataset):
    read = dataset(network="a b\nb a\nb c\nc c\nx y\nz z\n", annotations="a\tGO:0000003\n")
    assert read.genes["gene"].tolist() == ["a", "b", "c"]
    assert read.adjacency.toarray().tolist() == [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
    assert {
        entry.reason: (entry.amount, entry.examples) for entry in read.report.files[0].dropped
    } == {
        "a gene with itself": ("2 rows", ["line 4: c c", "line 6: z z"]),
        "repeats an earlier pair": ("1 row", ["line 2: b a"]),
        "connected to fewer than two other genes": ("3 genes", ["x", "y", "z"]),
        "joins a lone pair of genes": ("1 row", []),
    }


def test_too_many_genes_or_rows_are_refused(dataset, monkeypatch):
    chain = {"network": "a b\nb c\nc d\n", "annotations": "a\tGO:0000003\n"}
    monkeypatch.setattr("bioaxes.data.network.MAX_GENES", 3)
    with pytest.raises(InputError, match="names 4 genes, and the limit is 3"):
        dataset(**chain)
    monkeypatch.setattr("bioaxes.data.networks.edge_list.MAX_ROWS", 2)
    with pytest.raises(InputError, match="more than 2 usable rows"):
        dataset(**chain)
