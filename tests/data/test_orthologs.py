"""The shipped orthologues, and a user's own table."""

import csv
import gzip
from collections import defaultdict

import pytest

from bioaxes.data.orthologs import orthologs, symbols
from bioaxes.data.taxa import SPECIES
from bioaxes.paths import STARTER

HUMAN, MOUSE, YEAST = SPECIES["human"], SPECIES["mouse"], SPECIES["yeast"]


def rows_of(name):
    with gzip.open(STARTER / name, "rt") as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


def test_pairs_are_those_of_a_literal_reading_of_both_tables():
    groups = defaultdict(lambda: defaultdict(set))
    for group, taxon, gene, _ in rows_of("homologene.tsv.gz"):
        groups[group][taxon].add(gene)
    for human, taxon, gene in rows_of("human_orthologs.tsv.gz"):
        groups[f"human {human}"][taxon] |= {gene} - {""}
    expected = {(a, b) for one in groups.values() for a in one["10090"] for b in one["4932"]}
    found = orthologs({a for a, _ in expected} | {"no gene", ""}, MOUSE, YEAST)
    assert sorted(found.itertuples(index=False, name=None)) == sorted(expected)


@pytest.mark.parametrize("species", SPECIES)
def test_each_species_has_its_proteasome(species):
    (gene,) = orthologs(["5684"], HUMAN, SPECIES[species])["ortholog"].head(1)
    assert "5684" in orthologs([gene], SPECIES[species], HUMAN)["ortholog"].tolist()


def test_within_a_species_a_gene_is_only_itself():
    assert orthologs(["14972"], MOUSE, MOUSE).to_numpy().tolist() == [["14972", "14972"]]


def test_symbols_lead_to_ids_under_either_id_of_a_taxon():
    assert symbols(4932)["PRE10"] == symbols(YEAST)["PRE10"] == "854544"


def test_a_gene_that_only_hcop_links_to_human_is_in_the_chimpanzee_too():
    med6 = [symbols(YEAST)["MED6"]]
    assert orthologs(med6, YEAST, 9598)["ortholog"].tolist() == [symbols(9598)["MED6"]]
