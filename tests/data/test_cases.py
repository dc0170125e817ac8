"""Files that were once misread or refused, each with its right result."""

from pathlib import Path

import pytest

import bioaxes
from bioaxes.data.gene_lists import read_gene_list
from bioaxes.data.networks import read_interactions
from bioaxes.data.ontology import read_ontology
from bioaxes.data.report import FileReport
from bioaxes.data.settings import ReadSettings
from bioaxes.directions.h5ad import read_h5ad
from bioaxes.directions.wide_tables import read_matrix
from bioaxes.paths import STARTER

CASES = Path(__file__).parent / "cases"
FIVE = {"TP53 MDM2", "TP53 EP300", "TP53 ATM", "ATM CHEK2", "MDM2 EP300"}
GO = STARTER / "go-basic.obo.gz"


def counts(entries):
    return {entry.reason.split(" (")[0]: entry.count for entry in entries}


@pytest.mark.parametrize(
    ("file", "edges", "dropped"),
    [
        ("biogrid-rna/rna.tab3.txt", 5, 2),
        ("mitab-chip/chip.mitab", 5, 2),
        ("mitab-regulation/reg.mitab", 6, 1),
        ("omnipath-transcriptional/interactions.tsv", 8, 4),
        ("stray-quote/quote.tab3.txt", 7, 0),
        ("saint-bait-prey-columns/list.txt", 16, 0),
    ],
)
def test_networks_keep_their_protein_pairs(file, edges, dropped):
    report = FileReport(role="network", file=file)
    found = read_interactions(CASES / file, ReadSettings(), report)
    assert (len(found.pairs), report.rows) == (edges, edges + dropped)
    assert sum(counts(report.dropped).values()) == dropped
    assert "saint" not in file or found.pairs["b"].str.fullmatch(r"PSM\w+").all()


@pytest.mark.parametrize(
    "file",
    [
        "cx2/net.cx2",
        "cx2/net.xgmml",
        "pathway-commons/pc.sif",
        "sif-lone-nodes/orphans.sif",
        "string-api/string_api.tsv",
    ],
)
def test_one_network_in_several_formats(file):
    report = FileReport(role="network", file=file)
    pairs = read_interactions(CASES / file, ReadSettings(min_score=900), report).pairs
    assert {*(pairs["a"] + " " + pairs["b"])} == FIVE
    said = [entry.examples for entry in report.notes if entry.unit == "settings"]
    assert said == ([] if "string" in file else [["--min-score"]])


@pytest.mark.parametrize("kind", ["aliases", "info"])
def test_strings_own_files_link_its_proteins_to_the_shipped_genes(dataset, kind):
    read = dataset(
        network=CASES / "string-aliases/9606.protein.links.v12.0.txt",
        genes=CASES / f"string-aliases/9606.protein.{kind}.v12.0.txt",
        annotations="9606\t7157\tGO:0000003\tIDA\t-\n9606\t11200\tGO:0000003\tIDA\t-\n",
    )
    assert sorted(read.genes["symbol"]) == ["ATM", "CHEK2", "EP300", "MDM2", "TP53"]
    assert read.report.annotated_genes == 2


@pytest.mark.parametrize(
    ("case", "file", "options", "genes"),
    [
        ("interproscan-as-gmt", "scan.tsv", {"ontology": GO}, 8),
        ("leading-rows-taken-for-titles", "gene2go.map", {"ontology": GO}, 12),
        ("several-go-columns", "proteins.tsv", {"ontology": GO, "aspect": "MF"}, 8),
        ("weighted-gmt", "weights.gmt", {}, 5),
    ],
)
def test_every_gene_is_annotated(dataset, case, file, options, genes):
    read = dataset(network=CASES / case / "net.tsv", annotations=CASES / case / file, **options)
    assert (read.report.genes, read.report.annotated_genes) == (genes, genes)
    assert ("title or header" in counts(read.report.files[1].notes)) == (file == "proteins.tsv")
    assert file != "proteins.tsv" or "RNA binding" in read.terms["name"].tolist()


def test_greek_letters_stay(dataset):
    folder = CASES / "utf8-greek"
    read = dataset(network=folder / "toy.tsv", annotations=folder / "greek_terms.tsv")
    assert {"NF-κB signalling", "TGF-β", "α-tubulin"} <= {*read.terms["name"]}


@pytest.mark.parametrize(("file", "name"), [("mods", '3,5-cyclic "x"'), ("idcomment", "a")])
def test_obo_comments_modifiers_and_escapes(file, name):
    ontology = read_ontology(CASES / f"obo-comments/{file}.obo")
    assert ontology.terms[["term", "name"]].to_numpy().tolist() == [
        ["GO:0008150", "biological_process"], ["GO:0000002", name]
    ]  # fmt: skip
    assert (ontology.renamed, ontology.is_a[1, 0]) == ({"GO:0000003": "GO:0000002"}, True)


@pytest.mark.parametrize(
    ("case", "genes"),
    [
        ("ensembl-called-synonym", "TP53 MDM2 BRCA1"),
        ("official-symbol-to-other-gene", "PSMA1 PSMA2 PSMA3"),
        ("saint-counts-as-genes", "PSMA1 PSMA2 PSMA3 PSMA4 PSMA5 PSMA6 PSMA7 PSMB1"),
    ],
)
def test_gene_lists(human, case, genes):
    found = read_gene_list(CASES / case / "list.txt", human.dataset.gene_index)
    assert " ".join(human.genes["symbol"][found.rows]) == genes
    assert not any(entry.reason.startswith("matched") for entry in found.report.notes)


def directions(case, expression, **options):
    files = {"expression": CASES / case / expression, "gene_sets": CASES / case / "sets.gmt"}
    return bioaxes.find_directions(**files, keep_all_genes=True, draws=100, **options)


@pytest.mark.parametrize("case", ["symbol-bar-entrez", "versioned-ensembl-no-organism"])
def test_decorated_ids_find_their_organism_and_their_sets(case):
    result = directions(case, "counts.tsv", embedding=CASES / case / "umap.tsv")
    assert (len(result.genes), len(result.samples), len(result.terms)) == (40, 40, 2)
    assert "CD14" in result.genes["symbol"].tolist()


def test_a_genes_length_is_no_sample():
    report = FileReport(role="expression", file="")
    matrix = read_matrix(CASES / "featurecounts-length-as-sample/counts.txt", report)
    assert matrix.samples.tolist() == [f"s{n:02}" for n in range(40)]
    assert report.dropped[-1].examples == ["Length"]


def test_antibodies_do_not_replace_their_genes():
    result = directions("h5ad-antibodies", "cells.h5ad")
    assert (result.genes.set_index("symbol")["x"][["CD14", "CD52", "CD37"]] > 0.8).all()


def test_no_part_of_an_h5ad_is_passed_over():
    report = FileReport(role="expression", file="")
    genes = read_h5ad(CASES / "h5ad-shapes/missing_symbols.h5ad", None, report).genes
    assert (len(genes), genes.is_unique, "nan" in genes) == (30, True, False)
    maps = read_h5ad(CASES / "h5ad-shapes/umap_as_frame.h5ad", None, report).embeddings
    assert maps["X_umap"].shape == (60, 2)
