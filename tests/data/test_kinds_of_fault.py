"""Other files with the kinds of fault that test_cases.py has one example of."""

import json

import pytest

import bioaxes
from bioaxes.arrays import row_members
from bioaxes.data.genes import OUTSIDE
from bioaxes.data.report import FileReport
from bioaxes.errors import InputError
from bioaxes.paths import STARTER
from bioaxes.similarity.pair_files import read_valued_pairs

NETWORK = "TP53\tMDM2\nMDM2\tTERT\n"
NOT_PROTEINS = "a partner is RNA, DNA, a chemical or a complex"
GENES = STARTER / "gene_info.gz"


def members(dataset):
    symbols, names = dataset.genes["symbol"].to_numpy(), dataset.terms["name"]
    return {name: {*symbols[row_members(dataset.term_genes, at)]} for at, name in enumerate(names)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("name", ["IκB", "PKCδ", "Ab−1", "é", "µ"])
def test_any_short_unicode_file_is_read_as_written(pairs, name, encoding):
    expected = name.replace("µ", "μ")
    assert pairs("n.tsv", f"A\t{name}\n".encode(encoding))[0] == [["A", expected]]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("a b\n30970 36283\n36283 31000\n", ["30970", "36283"]),
        ("x\ty\nYAL001C\tYAL002W\nYAL002W\tYAL003W\n", ["YAL001C", "YAL002W"]),
        ("p,q,r\nA,B,0.5\nB,C,0.7\n", ["A", "B"]),
        ("0,1\nA,B\nB,C\n", ["A", "B"]),
        ("g1 g2 seen twice\ng2 g3\ng3 g4\n", ["g1", "g2"]),
    ],
)  # fmt: skip
def test_a_header_is_no_edge_and_an_edge_no_title(pairs, text, first):
    assert pairs("n.txt", text)[0][0] == first


def test_stray_quotes_swallow_no_row_and_true_ones_still_hold_lines(pairs):
    text = 'bait\tprey\tnote\nA\tB\t"5 mm\nB\tC\t3"\nC\tD\t"one\ntwo"\n"D"\t"E"\t"open\n'
    assert pairs("n.tsv", text)[0] == [["A", "B"], ["B", "C"], ["C", "D"], ["D", "E"]]
    with pytest.raises(InputError, match="line 2: a quotation mark is never closed"):
        pairs("n.csv", text.replace("\t", ","))


@pytest.mark.parametrize(
    "rows",
    [
        [["gene1", "gene2"], ["A", "B"], ["A", "CHEBI:15422"], ["hsa-miR-21-5p", "B"]],
        [["source", "target", "entity_type_source", "entity_type_target"],
         ["A", "B", "protein", "protein"], ["A", "C", "protein", "lncrna"],
         ["COMPLEX:A_B", "C", "complex", "protein"]],
        [["gene_a", "gene_b", "Experimental System"], ["A", "B", "Biochemical Activity"],
         ["A", "C", "Protein-RNA"], ["B", "C", "Affinity Capture-RNA"]],
    ],
)  # fmt: skip
def test_only_proteins_are_kept_unless_all_is_asked_for(pairs, rows):
    assert pairs("n.tsv", rows) == ([["A", "B"]], None, {NOT_PROTEINS: 2})
    assert len(pairs("n.tsv", rows, interactions="all")[0]) == 3


def test_the_second_table_of_an_extended_sif_holds_no_edges(pairs):
    rows = [["PARTICIPANT_A", "INTERACTION_TYPE", "PARTICIPANT_B", "INTERACTION_PUBMED_ID"]]
    rows += [["A", "in-complex-with", "B", 1], ["A", "neighbor-of", "C", 2], []]
    rows += [
        ["PARTICIPANT", "PARTICIPANT_TYPE", "PARTICIPANT_NAME"],
        ["A", "ProteinReference", "a"],
    ]
    assert pairs("pc.sif", rows)[0] == [["A", "B"]]


def test_saints_background_is_no_interaction(pairs):
    rows = [["Bait", "Prey", "PreyGene", "Spec", "SaintScore", "BFDR"]]
    rows += [["A", "NP_1", "B", "4|5", 0.99, 0.0], ["A", "NP_2", "C", "0|1", 0.1, 0.6]]
    assert pairs("list.txt", rows) == ([["A", "B"]], None, {"BFDR above 0.05": 1})
    assert len(pairs("list.txt", rows, columns="Bait,PreyGene")[0]) == 2


def test_columns_in_another_order_and_formatted_ids(pairs):
    rows = [["BFDR", "PreyGene", "Prey", "Bait"], [0.0, "B", "NP_1", "A"]]
    assert pairs("list.txt", rows)[0] == [["A", "B"]]
    rows = [[f"Entrez Gene Interactor {end}" for end in "AB"] + ["Experimental System Type"]]
    assert pairs("b.txt", [*rows, ["7157.0", "4,193", "physical"]])[0] == [["7157", "4193"]]


def test_a_number_among_symbols_is_no_entrez_id(pairs):
    rows = [["A", f"G{n}"] for n in range(40)] + [["A", 44441], ["A", 100287102]]
    found, _, dropped = pairs("n.tsv", rows)
    assert (found[-1], sum(dropped.values())) == (["A", "100287102"], 1)


CX2 = [
    {"CXVersion": "2.0", "hasFragments": True},
    {"attributeDeclarations": [{"nodes": {"name": {"d": "string", "a": "n"}},
                                "edges": {"score": {"d": "double", "a": "w", "v": 1.0}}}]},
    {"nodes": [{"id": 1, "v": {"n": "A"}}, {"id": 2, "v": {"n": "B"}}]},
    {"nodes": [{"id": 3, "v": {"n": "ATP", "type": "smallmolecule"}}]},
    {"edges": [{"id": 4, "s": 1, "t": 2}, {"id": 5, "s": 1, "t": 3},
               {"id": 6, "s": 2, "t": 1, "v": {"w": -1}}]},
]  # fmt: skip
CX = [
    {"numberVerification": [{"longNumber": 281474976710655}]},
    {"nodes": [{"@id": 1, "n": "A"}, {"@id": 2, "n": "B"}, {"@id": 3, "n": "ATP"}]},
    {"edges": [{"@id": 4, "s": 1, "t": 2}, {"@id": 5, "s": 1, "t": 3}, {"@id": 6, "s": 2, "t": 1}]},
    {"nodeAttributes": [{"po": 3, "n": "type", "v": "chemical"}]},
    {"edgeAttributes": [{"po": 4, "n": "score", "v": "1.0"}, {"po": 6, "n": "score", "v": "-1"}]},
]


@pytest.mark.parametrize("aspects", [CX, CX2])
def test_cx_with_its_attributes(pairs, aspects):
    text = json.dumps(aspects)
    assert pairs("n.cx", text) == ([["A", "B"]], None, {NOT_PROTEINS: 1, "a negative weight": 1})
    with pytest.raises(InputError, match="damaged or cut short"):
        pairs("n.cx", text[:-9])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('{"elements": {"nodes": []}}', "JSON"),
        ('<?xml version="1.0"?>\n<entrySet level="2">', "XML"),
        ("graph [\n node [ id 0 ]\n]", "GML"),
        ("*Vertices 2\n1 A\n2 B", "Pajek"),
        ("graph {\n A -- B\n}", "DOT"),
    ],
)
def test_an_unknown_format_is_refused_as_such(dataset, text, name):
    with pytest.raises(InputError, match=f"network.txt: this is {name}, which is not read"):
        dataset(network=text, annotations="TP53\tGO:0000003\n")


def test_a_network_without_a_known_gene_is_blamed_itself(dataset):
    links = "protein1 protein2 combined_score\n9606.ENSP1 9606.ENSP2 900\n"
    with pytest.raises(InputError, match=r"network.txt: .*protein.info") as caught:
        dataset(network=links, annotations="TP53\tGO:0000003\n")
    assert caught.value.field == "network"


def gpad(version, gene, negated, code):
    ends = ["GO:0000003", "PMID:1", f"ECO:{code}", "", ""]
    if version == 1:
        return ["UniProtKB", gene, "NOT|" * negated + "involved_in", *ends, 20200101, "DB", "", ""]
    return [f"UniProtKB:{gene}", "NOT" * negated, "RO:0002331", *ends, "2020-01-01", "DB", "", ""]


@pytest.mark.parametrize("version", [1, 2])
def test_gpad_is_filtered_by_its_eco_codes(dataset, version):
    rows = [("P04637", False, "0000314"), ("Q00987", False, "0000501"), ("O14746", True, "0000314")]
    inputs = {"network": NETWORK, "annotations": [gpad(version, *row) for row in rows]}
    assert members(dataset(**inputs))["part"] == {"TP53"}
    assert members(dataset(**inputs, evidence="all"))["part"] == {"TP53", "MDM2"}


@pytest.mark.parametrize(
    "rows",
    [
        [["ComplexID", "ComplexName", "Organism", "subunits(UniProt IDs)",
          "subunits(Entrez IDs)", "GO ID"],
         [1, "Guard", "Human", "P04637;Q00987", "7157;4193", "GO:0000003;GO:0000002"],
         [2, "Other", "Mouse", "P02340;O70372", "22059;21752", "None"]],
        [["complex_id", "complex_name", "organism", "comment_complex", "subunits_gene_name"],
         [1, "Guard", "Human", '"Two\nlines"', "TP53;MDM2"], [2, "Other", "Rat", "", "Tp53;Tert"]],
        [["#Complex ac", "Recommended name", "Taxonomy identifier",
          "Identifiers (and stoichiometry) of molecules in complex", "Go Annotations",
          "Expanded participant list"],
         ["CPX-1", "Guard", 9606, "CPX-2(1)|P04637(4)", "GO:0000003(part)",
          "[Q00987-2,O15151](0)|P04637(4)|CHEBI:29105(2)"]],
    ],
)  # fmt: skip
def test_the_complex_databases_own_files_are_gene_sets(dataset, rows):
    read = dataset(network=NETWORK, annotations=rows, taxon=9606)
    assert members(read) == {"Guard": {"TP53", "MDM2"}}


def test_the_numbers_in_a_rat_gaf_are_no_entrez_ids(dataset):
    gaf = [["RGD", 61000, "Two", "", "GO:0000003", "", "IDA", *"-----", "taxon:10116"]]
    genes = "entrez\tsymbol\n61000\tOne\n62000\tTwo\n"
    read = dataset(network="61000 62000\n62000 63000\n", annotations=gaf, genes=genes)
    assert members(read)["part"] == {"Two"}


def test_a_row_of_many_terms_is_no_gene_set(dataset):
    rows = [["TP53", *["GO:0000001"] * 50, "GO:0000003"], ["MDM2", "GO:0000001"]]
    rows += [["TERT", "GO:0000001", "GO:0000004"]]
    found = members(dataset(network=NETWORK, annotations=rows))
    assert (found["part"], found["regulation of whole"]) == ({"TP53"}, {"TERT"})


def test_a_column_of_lengths_is_not_taken_for_the_genes(dataset):
    rows = "Entry,Length,GO\nTP53,4193,GO:0000003\nnew1,7015,GO:0000003\nnew2,672,GO:0000003\n"
    assert members(dataset(network=NETWORK, annotations=rows))["part"] == {"TP53"}


def test_unused_columns_are_named(dataset):
    read = dataset(network=NETWORK, annotations="gene,GO ID,curator\nTP53,GO:0000003,someone\n")
    assert ["curator"] in [entry.examples for entry in read.report.files[1].notes]


def star(names):
    return [[names[0], name] for name in names[1:]]


def test_symbols_that_match_by_chance_in_another_case_are_another_organisms(dataset):
    gaf = [
        ["SGD", f"S{n}", f"CDC{n}", "", "GO:0000003", "", "IDA", *"-----", "taxon:559292"]
        for n in range(200)
    ]
    own = [f"cdc{n}" for n in range(40)]
    assert dataset(network=star(own), annotations=gaf).report.annotated_genes == 40
    with pytest.raises(InputError, match=r"40 match only in another letter case.*60 not at all"):
        dataset(network=star(own + [f"mug{n}" for n in range(60)]), annotations=gaf)


def test_rat_does_not_pass_for_mouse(dataset):
    shared = ["Mdm2", "Tert", "Brca1", "Actb", "Egfr", "Myc", "Akt1", "Src"]
    rat = star([*shared, "Tp53", "Stx4"])
    mouse = "10090\t17246\tGO:0000003\tIDA\t-\n"
    with pytest.raises(InputError, match=r"are of rat \(10116\), as Tp53, Stx4 show"):
        dataset(network=rat, annotations=mouse, genes=GENES)
    assert dataset(network=rat, annotations="Mdm2\tGO:0000003\n", genes=GENES).report.taxon == 10116
    assert dataset(network=star([*shared, "Trp53"]), annotations=mouse).report.taxon == 10090


@pytest.mark.parametrize(
    "sets",
    [
        "".join(f"g{n}\tmodule {n % 2}\n" for n in range(6)),
        "".join(f"g{n}\tR-HSA-{n % 2}\n" for n in range(6)),
        ("sets.gmt", "one\tna\tg0\tg1\ntwo\tna\tg2\tg3\n"),
    ],
)
def test_swapped_files_are_refused_outside_go_too(dataset, sets):
    with pytest.raises(InputError, match="swapped"):
        dataset(network=sets, annotations="".join(f"g{n}\tg{(n + 1) % 6}\n" for n in range(6)))


def test_a_pairs_value_that_could_be_two_numbers_is_refused(write):
    def values(*cells):
        rows = [["gene1", "gene2", "score"], *(["A", f"B{n}", c] for n, c in enumerate(cells))]
        found, _ = read_valued_pairs(write("p.tsv", rows), None, None, FileReport(role="", file=""))
        return found["value"].tolist()

    with pytest.raises(InputError, match="'1,234' could be a decimal or a number in the thousands"):
        values("1,234", "987", "2,500")
    assert values("1,234", "0,5", "2,500") == [1.234, 0.5, 2.5]
    assert values("1,234", "987.5", "1,002,500") == [1234, 987.5, 1_002_500]


def test_a_run_of_any_organism_knows_the_genes_outside_its_network(toy, write):
    rows = [["GeneID", "Symbol", "Synonyms"], [9_000_000, "toy0", "Abc1"], [1, "abc1", ""]]
    run = bioaxes.run(**toy | {"genes": write("own.tsv", rows)})
    index = bioaxes.load(run.record.id).dataset.gene_index
    assert (index.find("ABC1")[0], index.find("TOY0")[0]) == (OUTSIDE, 0)
