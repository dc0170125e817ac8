"""An axis's age, from its members' orthologues."""

import math
import re

import numpy as np
import pandas as pd
import pytest

import bioaxes
import made_up
from bioaxes.axes.age import AGES, gene_ages
from bioaxes.axes.drafts import Start
from bioaxes.axes.running import Request
from bioaxes.data.orthologs import shipped_groups, symbols
from bioaxes.data.run_orthologs import PRESENCE_FILE, RunOrthologs
from bioaxes.data.species_tree import LINEAGES
from bioaxes.data.taxa import SPECIES, TAXA
from bioaxes.errors import InputError
from bioaxes.progress import silent
from bioaxes.store.datasets import read_inputs
from bioaxes.store.stages import Stages

FIRST, SIZE = 9_000_000, made_up.MODULE_SIZE
FOUND_IN = {0: (511145, 9606), 1: (3702,), 2: (7227, 10090), 3: (9031,), 4: (123456,)}
"""The taxa that have each module of the toy, which is a zebrafish."""
EXPECTED = [("prokaryotes", 3), ("eukaryotes", 2), ("animals", 3), ("vertebrates", 2)]
EXPECTED += [("unknown", 2), *[("unknown", -1)] * 3]
PAIRS = [
    (FIRST + gene, taxon, f"x{gene}")
    for module, taxa in FOUND_IN.items()
    for taxon in taxa
    for gene in range(module * SIZE, (module + 1) * SIZE)
]


def ages_by_module(atlas):
    leading = atlas.members.drop_duplicates("axis").set_index("axis")["gene"].astype(int)
    found = atlas.axes[["age", "ortholog_degree"]].fillna({"ortholog_degree": -1})
    by_module = found.groupby((leading - FIRST) // SIZE).first()
    return list(by_module.itertuples(index=False, name=None))


@pytest.mark.parametrize(
    ("genes", "age"),
    [
        ("RPL4 RPL7 RPS16 RPS9", "eukaryotes"),
        ("PSMA2 PSMB3 PSMD6", "eukaryotes"),
        ("PRPF8 SF3B1 SNRPD1", "eukaryotes"),
        ("INO80 ACTR5 ACTR8", "eukaryotes"),
        ("BBS1 BBS2 BBS5 TTC8", "animals"),
        ("CXCL10 CXCL12 CCL21", "vertebrates"),
        ("HLA-A HLA-B B2M", "vertebrates"),
    ],
)
def test_textbook_machines_have_their_known_ages(human, genes, age):
    held = human.members[human.members["symbol"].isin(genes.split())].groupby("axis").size()
    assert set(human.axes["age"][held.index[held == len(genes.split())]]) == {age}


def test_ages_and_degrees_are_those_of_a_literal_count(human):
    others = [taxon for taxon in human.dataset.orthologs.taxa if taxon != 9606]

    groups = shipped_groups()
    taxa_of_group = groups.groupby("group")["taxon"].unique()
    groups_of = groups[groups["taxon"] == 9606].groupby("gene")["group"].unique().to_dict()
    for axis in np.random.default_rng(0).choice(len(human.axes), 150, replace=False):
        members = human.members_of(axis)["entrez"]
        found = [{t for g in groups_of.get(m, ()) for t in taxa_of_group[g]} for m in members]
        needed, row = max(2, math.ceil(len(members) / 3)), human.axis(axis)
        age, clades = "unknown", [*LINEAGES[9606], "human alone"]
        for clade, inner in zip(clades[-2::-1], clades[:0:-1], strict=True):
            outside = {taxon for taxon in others if inner not in LINEAGES[taxon]}
            age = clade if sum(bool(taxa & outside) for taxa in found) >= needed else age
        assert row["age"] == age
        degree = 1 + sum(sum(taxon in taxa for taxa in found) >= needed for taxon in others)
        assert age == "unknown" or row["ortholog_degree"] == degree


@pytest.mark.parametrize(
    ("species", "genes", "ages"),
    [
        ("human", "PSMA3 BBS1 CXCL12 KRTAP11-1", "eukaryotes animals vertebrates mammals"),
        ("mouse", "Psma3 Bbs1 Cxcl12", "eukaryotes animals vertebrates"),
        ("rat", "Psma3 Bbs1 Cxcl12", "eukaryotes animals vertebrates"),
        ("fly", "Prosalpha7 arm", "eukaryotes animals"),
        ("yeast", "PRE10 STE12", "eukaryotes fungi"),
        ("pombe", "cdc2", "eukaryotes"),
    ],
)
def test_every_species_has_ages_by_id_or_by_symbol(species, genes, ages):
    names = pd.Series([*genes.split(), "nothing"])
    ids = names.map(symbols(SPECIES[species])).fillna("")
    for table in {"entrez": ids, "symbol": ""}, {"entrez": "", "symbol": names}:
        found = gene_ages(RunOrthologs(pd.DataFrame(table), SPECIES[species]), None)
        assert [AGES[place] for place in found] == [*ages.split(), "unknown"]


def test_the_tree_holds_every_known_organism_and_every_age_has_a_colour():
    assert LINEAGES.keys() == TAXA.keys()
    for lineage in LINEAGES.values():
        assert sorted(lineage, key=AGES.index) == list(lineage)


def test_without_orthologues_the_age_is_unknown(toy):
    axes = bioaxes.run(**toy).tables()["axes"]
    assert set(axes["age"]) == {"unknown"}
    assert axes["ortholog_degree"].isna().all()


def layouts():
    groups = [(gene, 7955, gene) for gene, _, _ in PAIRS] + PAIRS
    yield "pairs.tsv", [("gene", "tax_id", "ortholog"), *PAIRS]
    yield "other_order.tsv", [("Orthologue", "Species", "Gene", "score")] + [
        (other, TAXA[taxon].latin if taxon in TAXA else taxon, f"TOY{gene - FIRST}", 1)
        for gene, taxon, other in PAIRS
    ]  # fmt: skip
    yield "groups.tsv", [("group", "tax_id", "GeneID"), *groups]
    numbered = [(group, taxon, str(gene).replace("x", "7777777")) for group, taxon, gene in groups]
    yield "homologene.data", [(*row, "abc", 1, "NP_1.1") for row in numbered]


@pytest.mark.parametrize(("name", "rows"), [*layouts()], ids=lambda value: str(value)[:9])
def test_a_users_table_gives_the_ages_in_any_layout(toy, write, name, rows):
    atlas = bioaxes.run(**toy, orthologs=write(name, rows))
    assert ages_by_module(atlas) == EXPECTED
    again = Start.named(f"run:{atlas.record.id}").request({}, atlas.record.settings)
    assert again.inputs["orthologs"].path.name == name


def test_ncbis_table_leads_through_human_to_the_shipped_species(toy, write, tmp_path):
    old, young = (symbols(9606)[symbol] for symbol in ("PSMA3", "CXCL12"))
    rows = [("#tax_id", "GeneID", "relationship", "Other_tax_id", "Other_GeneID")]
    rows += [(9606, (old, young)[g // SIZE], "Ortholog", 7955, FIRST + g) for g in range(2 * SIZE)]
    atlas = bioaxes.run(**toy, orthologs=write("gene_orthologs", [*rows, (9606, 1, "", 99, 5)]))
    assert [age for age, _ in ages_by_module(atlas)[:3]] == ["eukaryotes", "vertebrates", "unknown"]
    report = next(file for file in atlas.dataset.report.files if file.role == "orthologs")
    assert [(lost.reason, lost.count) for lost in report.dropped] == [
        ("not in the species tree", 1)
    ]

    # The run holds all that its ages need.
    bioaxes.save(atlas, "run", tmp_path / "run.zip")
    (tmp_path / "gene_orthologs").unlink()
    assert ages_by_module(bioaxes.import_run(tmp_path / "run.zip")) == ages_by_module(atlas)


def test_a_human_orthologue_may_have_any_name(toy, write):
    rows = [("gene", "tax_id", "ortholog"), (FIRST, "human", "ENSG00000100567")]
    request = Request.of(toy | {"orthologs": write("own.tsv", rows)})
    found = read_inputs(request, Stages(silent)).orthologs
    assert found.own["gene"].tolist() == [symbols(9606)["PSMA3"]]
    assert AGES[gene_ages(found, None).min()] == "eukaryotes"


@pytest.mark.parametrize(("stated", "age"), [(None, "unknown"), ("vertebrates", "vertebrates")])
def test_an_organism_outside_the_tree_gets_only_the_ages_that_are_certain(stated, age):
    genes = pd.DataFrame({"entrez": ["", ""], "symbol": ["a", "b"]})
    own = pd.DataFrame({"position": [0, 1], "taxon": 9606, "gene": ["PSMA3", "KRTAP11-1"]})
    found = gene_ages(RunOrthologs(genes, 123456, own), stated)
    assert [AGES[place] for place in found] == ["eukaryotes", age]


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ([("a", "b"), (1, 2)], "line 1.*columns gene, tax_id and ortholog"),
        ([("gene", "tax_id", "ortholog"), (FIRST, "cat?", "x")], "line 2.*an NCBI taxon ID"),
        ([("gene", "tax_id", "ortholog"), ("abc", 9606, "x")], "no orthologue.*it names abc"),
        ([("group", "tax_id", "gene"), (1, 9606, "x")], r"no gene of zebrafish \(7955\)"),
    ],
)
def test_a_table_that_cannot_be_used_says_why(toy, write, rows, problem):
    with pytest.raises(InputError, match=problem) as error:
        bioaxes.inspect(**toy, orthologs=write("table.tsv", rows))
    assert error.value.field == "orthologs"


def test_a_stored_presence_is_what_the_shipped_tables_give(toy, write):
    real = dict(enumerate(symbols(7955).iloc[: 8 * SIZE], FIRST))
    files = {
        role: write(role, re.sub(r"\b9\d{6}", lambda m: real[int(m[0])], toy[role].read_text()))
        for role in ("network", "annotations", "genes")
    }
    atlas = bioaxes.run(**toy | files)
    derived = RunOrthologs(atlas.dataset.genes, 7955)
    assert PRESENCE_FILE in atlas.bundle.files
    assert atlas.dataset.orthologs.taxa == derived.taxa
    assert (atlas.dataset.orthologs.presence == derived.presence).all()
    assert "eukaryotes" in set(atlas.axes["age"])
