import gzip

import pytest
from goatools.obo_parser import GODag

from bioaxes.arrays import row_members
from bioaxes.errors import InputError
from bioaxes.paths import STARTER

NETWORK = "7157\t4193\n4193\t7015\n"  # TP53, MDM2 and TERT
PART = {"root": {"TP53"}, "whole": {"TP53"}, "part": {"TP53"}}


def members(dataset):
    symbols = dataset.genes["symbol"].to_numpy()
    names = dataset.terms["name"]
    return {
        name: {*symbols[row_members(dataset.term_genes, row)]} for row, name in enumerate(names)
    }


def dropped(dataset):
    return {entry.reason.split(" (")[0]: entry.count for entry in dataset.report.files[1].dropped}


def gene2go(gene=7157, term="GO:0000003", evidence="IDA", qualifier="-", taxon=9606):
    return [taxon, gene, term, evidence, qualifier, "name", "-", "Process"]


def gaf(gene="P04637", symbol="TP53", qualifier="", synonyms="", taxon=9606, width=17, product=""):
    row = [
        "DB",
        gene,
        symbol,
        qualifier,
        "GO:0000003",
        "PMID:1",
        "IDA",
        "",
        "P",
        "a name",
        synonyms,
    ]
    return [*row, "protein", f"taxon:{taxon}", "20200101", "DB", "", product, "extra"][:width]


@pytest.mark.parametrize(
    "file",
    [
        [["#tax_id", "GeneID", "GO_ID", "Evidence", "Qualifier"], gene2go(qualifier="involved_in")],
        [["#Format: tax_id GeneID GO_ID Evidence Qualifier"], gene2go(evidence="ida")],
        [["!gaf-version: 2.1"], gaf(width=15)],
        [["!gaf-version: 2.2"], gaf(qualifier="involved_in", taxon="9606|taxon:11676")],
        "Symbol,GO term,GO ID\ntp53,part,go:3\n",
        "DB_Object_Symbol,Qualifier,GO_ID\nTP53,,GO:0000003\nTERT,NOT|involved_in,GO:0000003\n",
        "TP53,GO:0000003,IDA,enables\nTERT,GO:0000003,IEA,enables\nMDM2,GO:0000003,IDA,NOT\n",
        "GENE PRODUCT DB,SYMBOL,Category,Term\nUniProtKB,TP53,Process,GO:0000003\n",
        "GO:0000003\tENSG00000141510\n",
        "TP53\tGO:0000002, GO:0000003\n",
        ("sets.gmt", "part (GO:0000003)\t\tTP53\t\n"),
        [gene2go(term="GO:0000005"), gene2go(term="GO:0000092")],
    ],
)
def test_each_format_propagates_over_is_a_and_part_of(dataset, file):
    assert members(dataset(network=NETWORK, annotations=file)) == PART


def test_regulation_does_not_propagate_but_counts_as_an_ancestor(dataset):
    read = dataset(network=NETWORK, annotations=[gene2go(), gene2go(7015, "GO:0000004")])
    assert members(read)["whole"] == {"TP53"}
    assert len(row_members(read.ancestors, 3)) == 3


def test_every_dropped_row_is_counted_by_its_reason(dataset):
    rows = [
        gene2go(),
        gene2go(7015, evidence="IEA"),
        *(gene2go(7015, qualifier=word) for word in ("NOT", "NOT|", "NOT|enables", "NOT enables")),
        *(gene2go(7015, term) for term in ("GO:0000006", "GO:0000007", "GO:0009999")),
        gene2go(1),
        gene2go(22059, taxon=10090),
    ]
    read = dataset(network=NETWORK, annotations=rows)
    assert members(read) == PART
    assert dropped(read) == {
        "of another organism": 1,
        "a NOT annotation": 4,
        "another evidence code": 1,
        "the gene is not in the network": 1,
        "an obsolete term with no replacement": 1,
        "a term that ontology release 2020-01-01 lacks": 1,
        "not a biological process": 1,
    }


def test_evidence_and_aspect_are_selectable_and_information_follows_them(dataset):
    inputs = {"network": NETWORK}
    inputs["annotations"] = [
        gene2go(),
        gene2go(7015, "GO:0000001", "IEA"),
        gene2go(term="GO:0000007"),
    ]
    assert dataset(**inputs).information("annotation").max() == 0
    everything = dataset(**inputs, evidence="all")
    assert members(everything)["root"] == {"TP53", "TERT"}
    assert everything.information("annotation").max() == pytest.approx(0.693, abs=0.001)
    assert members(dataset(**inputs, evidence="iea")) == {"root": {"TERT"}}
    assert members(dataset(**inputs, aspect="mf")) == {"binding": {"TP53"}}


def test_a_gaf_may_have_rows_of_unequal_length(dataset):
    rows = [gaf(width=16), gaf("O14746", "TERT", "NOT", width=18)]
    assert members(dataset(network=NETWORK, annotations=rows)) == PART
    with pytest.raises(InputError, match="line 3: expected a whole GAF row"):
        dataset(network=NETWORK, annotations=[*rows, gaf(width=6)])


def test_a_gafs_own_columns_link_names_and_twin_genes_stay_apart(dataset):
    rows = [
        gaf("S01", "TIF1", synonyms="YKR059W|eIF4A", taxon=559292, product="UniProtKB:P10081"),
        gaf("S02", "TIF2", synonyms="YJL138C|eIF4A", taxon=559292, product="UniProtKB:P10081"),
    ]
    read = dataset(network="4932.YKR059W YJL138C\nYJL138C unknown\n", annotations=rows)
    assert read.genes[["gene", "symbol"]].to_numpy().tolist() == [
        ["4932.YKR059W", "TIF1"], ["YJL138C", "TIF2"], ["unknown", "unknown"]
    ]  # fmt: skip
    assert members(read)["part"] == {"TIF1", "TIF2"}


@pytest.mark.parametrize(
    "file",
    [
        ("sets.gmt", "Repair\thttp://link\tTP53\tMDM2\nEmpty\tna\n"),
        "gene\tpathway\nTP53\tRepair\nMDM2\tRepair\n",
        "Gene,Description,Pathway\nTP53,a guard,Repair\nMDM2,a ligase,Repair\n",
        "Repair,TP53\nRepair,MDM2\n",
        [
            [gene, f"R-{code}-1", "https://reactome.org/x", "Repair", "TAS", organism]
            for gene, code, organism in [
                (7157, "HSA", "Homo sapiens"),
                (4193, "HSA", "Homo sapiens"),
                ("NM_1", "HSA", "Homo sapiens"),
                (7015, "MMU", "Mus musculus"),
            ]
        ],
    ],
)
def test_gene_sets_outside_go(dataset, file):
    read = dataset(network=NETWORK, annotations=file)
    assert members(read) == {"Repair": {"TP53", "MDM2"}}
    assert not read.report.in_ontology


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        (
            {"network": "22059 17246\n17246 21752\n", "annotations": [gene2go()]},
            r"annotates human \(9606\), but the network is of mouse",
        ),
        (
            {"network": "Mdm2 Tert\nTert Brca1\n", "annotations": [gaf()]},
            r"are of mouse \(10090\), but the analysis is of human",
        ),
        (
            {"network": NETWORK, "annotations": ("s.gmt", "Set\tna\tMdm2\tTert\n")},
            r"s.gmt: its genes .* are of mouse",
        ),
        (
            {"network": NETWORK, "annotations": [gene2go()], "taxon": 83333},
            r"annotates human \(9606\), but the network is of E. coli",
        ),
        (
            {"network": "a b\nb c\n", "annotations": [gene2go(), gene2go(taxon=7227)]},
            "covers 2 organisms.*--taxon",
        ),
    ],
)
def test_files_of_the_wrong_species_are_refused_by_name(dataset, inputs, message):
    with pytest.raises(InputError, match=message):
        dataset(**inputs)


def test_chance_matches_to_old_synonyms_do_not_pass_for_an_organism(dataset, human):
    old = human.genes["synonyms"].str.extract(r"^([A-Z]{3}\d)\|")[0].dropna()
    names = [*old[~old.isin(human.genes["symbol"])][:30], *(f"YEAST{n}" for n in range(60))]
    with pytest.raises(InputError, match=r"do not seem to be of human"):
        dataset(
            genes=STARTER / "gene_info.gz",
            network=[[names[0], name] for name in names[1:]],
            annotations=[gene2go()],
        )


def test_node_numbers_are_not_taken_for_entrez_ids(dataset):
    read = dataset(network=[[0, n] for n in range(1, 60)], annotations="gene,term\n1,x\n2,x\n")
    assert (read.report.taxon, read.genes["symbol"][1]) == (None, "1")


def test_an_unknown_organism_joins_the_panel_without_a_guessed_class(dataset):
    inputs = {"network": "a b\nb c\n", "annotations": [gaf("1", "a", taxon=99999)]}
    assert dataset(**inputs).taxa["taxon_class"].tolist() == ["vertebrates", "unknown"]
    read = dataset(**inputs, taxon_class="prokaryotes")
    assert read.taxa["taxon_class"].tolist() == ["vertebrates", "prokaryotes"]
    assert read.term_taxa.tolist() == [[True, True], [False, True], [False, True]]


def test_an_ontology_that_is_cut_short_is_refused(dataset):
    with pytest.raises(InputError, match="line 3: the parent GO:0000001 is not defined"):
        dataset(
            network=NETWORK,
            annotations=[gene2go()],
            ontology="[Term]\nid: GO:0000003\nis_a: GO:0000001\n",
        )


def test_the_real_ontology_reads_as_goatools_reads_it(go, tmp_path):
    (tmp_path / "go.obo").write_bytes(gzip.decompress((STARTER / "go-basic.obo.gz").read_bytes()))
    dag = GODag(str(tmp_path / "go.obo"), optional_attrs={"relationship"}, prt=None)
    ids = go.terms["term"].to_numpy()
    assert dict(zip(ids, go.terms["name"], strict=True)) == {
        term.id: term.name for term in dag.values()
    }
    assert all(ids[go.position[name]] == term.id for name, term in dag.items())
    for row in range(0, len(ids), 97):
        assert {*ids[row_members(go.ancestors, row)]} == {ids[row], *dag[ids[row]].get_all_upper()}
